/** What a teacher asks for, as data, and the reader of {@code exercise.yaml}. */
@NullMarked
package dev.asmgrade.exercise;

import org.jspecify.annotations.NullMarked;
