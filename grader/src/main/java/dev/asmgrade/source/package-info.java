/** Files, places in them, and findings about those places. All of it is plain data; `report` draws it. */
@NullMarked
package dev.asmgrade.source;

import org.jspecify.annotations.NullMarked;
