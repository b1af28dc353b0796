/** Runs a case, judges it, explains it and scores it. A fast run decides; a slow replay explains. */
@NullMarked
package dev.asmgrade.grading;

import org.jspecify.annotations.NullMarked;
