package dev.asmgrade.runtime.libc;

/** What libc's small stateful functions remember. */
public final class LibcState {
    final Randoms randoms = new Randoms();

    /** Where {@code strtok} goes on. */
    long nextToken;
}
