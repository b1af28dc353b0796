/**
 * From a mnemonic and its operands to bytes. It parses no text and knows no labels.
 *
 * <p>The forms are iced-x86's, copied at development time into {@code forms.txt} in the order that assemblers prefer
 * them, because iced's own tables take longer to load than a whole check may. {@link
 * dev.asmgrade.x86.encode.Selector} takes the first form that fits; {@link dev.asmgrade.x86.encode.Encoder} writes it
 * and says where the fields lie that a linker must fill.
 */
@NullMarked
package dev.asmgrade.x86.encode;

import org.jspecify.annotations.NullMarked;
