/** Records a replay step by step, for the single-step page. The page shows this record, and emulates nothing. */
@NullMarked
package dev.asmgrade.trace;

import org.jspecify.annotations.NullMarked;
