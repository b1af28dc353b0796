/** Text, JSON, CSV, JUnit XML, HTML and the platforms' formats: pure functions of the results. Users' text stays text. */
@NullMarked
package dev.asmgrade.report;

import org.jspecify.annotations.NullMarked;
