/** A whole class: grades students in parallel, streams the reports, and replaces the previous results all at once. */
@NullMarked
package dev.asmgrade.batch;

import org.jspecify.annotations.NullMarked;
