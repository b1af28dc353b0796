package dev.asmgrade.runtime;

/** What a name of the library stands for. */
public sealed interface Export permits Definition, Global {}
