/** From a download, a roster and an overrides file to each student's listings. It never guesses between two candidates. */
@NullMarked
package dev.asmgrade.intake;

import org.jspecify.annotations.NullMarked;
