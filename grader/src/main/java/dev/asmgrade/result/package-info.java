/** Verdicts and scores as plain data. Scores are computed here, once, for every format. */
@NullMarked
package dev.asmgrade.result;

import org.jspecify.annotations.NullMarked;
