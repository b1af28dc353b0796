/** The command line: a thin door onto `grading` and `report`. */
@NullMarked
package dev.asmgrade.cli;

import org.jspecify.annotations.NullMarked;
