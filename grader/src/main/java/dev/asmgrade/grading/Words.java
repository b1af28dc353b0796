package dev.asmgrade.grading;

import dev.asmgrade.abi.CType;
import dev.asmgrade.runtime.Addresses;
import dev.asmgrade.runtime.Machine;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;

/** Values as messages show them. */
final class Words {
    private Words() {}

    /** In decimal and hex, and as a character or an enumerator where the type is one. */
    static String integer(CType type, long bits, boolean binary) {
        long raw = bits & (-1L >>> 64 - 8 * type.size());
        boolean signed = type instanceof CType.Int integer && integer.signed();
        long value = signed ? ((CType.Int) type).extend(raw) : raw;
        String decimal = signed ? Long.toString(value) : Long.toUnsignedString(raw);
        if (binary) {
            String digits = Long.toBinaryString(raw);
            return "0b" + "0".repeat(-digits.length() & 7) + digits + " (" + decimal + ")";
        }
        if (type instanceof CType.Int integer) {
            for (Map.Entry<String, Long> enumerator : integer.enumerators().entrySet()) {
                if (enumerator.getValue() == value) {
                    return enumerator.getKey() + " (" + decimal + ")";
                }
            }
        }
        String character = type.spelling().equals("char") && raw >= ' ' && raw <= '~' ? ", '" + (char) raw + "'" : "";
        return decimal + " (" + Addresses.hex(raw) + character + ")";
    }

    /** The shortest digits that read back the same; {@code Double.toString} has changed between JVMs. */
    static String real(CType type, double value) {
        if (!Double.isFinite(value) || value == 0) {
            return Double.isNaN(value) ? "nan" : (1 / value < 0 || value < 0 ? "-" : "") + (value == 0 ? "0.0" : "inf");
        }
        BigDecimal rounded = BigDecimal.ZERO;
        for (int digits = 1; digits <= 17; digits++) {
            rounded = new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros();
            if (type.size() == 4
                    ? Float.parseFloat(rounded.toString()) == (float) value
                    : Double.parseDouble(rounded.toString()) == value) {
                break;
            }
        }
        boolean plain = Math.abs(value) >= 1e-6 && Math.abs(value) < 1e16;
        return plain
                ? rounded.setScale(Math.max(1, rounded.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString()
                : rounded.toString().replace('E', 'e');
    }

    static String address(Machine machine, Bindings bindings, long address) {
        if (address == 0) {
            return "null";
        }
        String name = bindings.spell(machine, address);
        String where = Addresses.describe(machine, address);
        long whole = Addresses.uncut(machine, address);
        where = where.isEmpty() && whole != 0
                ? "the low half of " + Addresses.hex(whole) + ": a pointer cut to 32 bits"
                : where;
        return (name == null ? "" : name + " = ")
                + Addresses.hex(address)
                + (where.isEmpty() ? "" : " (" + where + ")");
    }
}
