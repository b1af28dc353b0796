/** What a teacher does to an exercise before students see it: start it, record it, verify it, and publish it. */
@NullMarked
package dev.asmgrade.authoring;

import org.jspecify.annotations.NullMarked;
