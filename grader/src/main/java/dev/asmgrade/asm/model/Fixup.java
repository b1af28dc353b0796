package dev.asmgrade.asm.model;

import dev.asmgrade.source.Span;
import dev.asmgrade.x86.encode.Encoder;

/**
 * A field whose value is not known when it is written.
 *
 * @param position the start of the statement
 * @param offset where the field lies in the statement
 * @param length the size of the instruction; 0 for data
 */
record Fixup(Position position, int offset, int size, int length, Encoder.Reading reading, Value value, Span span) {}
