package dev.asmgrade.runtime.cxx;

import dev.asmgrade.cpu.Float80;
import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.libc.ByteSource;
import dev.asmgrade.runtime.libc.IntegerText;
import dev.asmgrade.runtime.libc.Real;
import dev.asmgrade.runtime.libc.RealText;

/** {@code >>} of a number. What is no number stores zero, and one too large stores the nearest; both fail. */
final class NumberReader {
    private final Ios ios;
    private final Call call;
    private final Streambuf in;
    private final Scalar type;
    private final long target;

    NumberReader(Ios ios, Scalar type, long target) {
        this.ios = ios;
        this.call = ios.call();
        this.in = ios.buffer();
        this.type = type;
        this.target = target;
    }

    void read() {
        call.machine().charge(2);
        boolean isWord = type.form() == Scalar.Form.BOOL && ios.has(Ios.BOOLALPHA);
        boolean read = isWord ? truthWord() : type.form() == Scalar.Form.FLOATING ? floating() : integer();
        ios.raise((read ? 0 : Ios.FAIL) | (!(isWord && read) && in.peek() == ByteSource.END ? Ios.EOF : 0));
    }

    private void store(long bits) {
        call.memory().write(target, type.size(), bits);
    }

    private boolean truthWord() {
        String word = String.valueOf(in.peek() == 't');
        int matched = 0;
        for (; matched < word.length() && in.peek() == word.charAt(matched); matched++) {
            in.advance();
        }
        store(matched == word.length() && word.equals("true") ? 1 : 0);
        return matched == word.length();
    }

    private boolean integer() {
        int radix = switch (type.form() == Scalar.Form.POINTER ? Ios.HEX : ios.flags() & Ios.BASEFIELD) {
            case Ios.HEX -> 16;
            case Ios.OCT -> 8;
            case 0 -> 0;
            default -> 10;
        };
        IntegerText number = new IntegerText(in, radix, false);
        boolean isNumber = number.length() > 0 && !number.hasDanglingPrefix();
        if (type.form() == Scalar.Form.BOOL) {
            long value = number.value(8, true);
            store(value == 0 ? 0 : 1);
            return isNumber && (value == 0 || value == 1);
        }
        boolean isSigned = type.form() == Scalar.Form.SIGNED;
        store(number.value(type.size(), isSigned));
        return isNumber && number.fits(type.size(), isSigned);
    }

    private boolean floating() {
        RealText number = new RealText(in, true);
        call.machine().charge(number.cost());
        boolean isNumber = number.length() > 0 && !number.isUnfinished();
        if (type.size() > 8) {
            Float80 value = isNumber ? number.extended() : new Float80(0, 0);
            boolean isFinite = Real.of(value).isFinite();
            call.writeExtended(target, isFinite ? value : new Float80(-1, value.signAndExponent() - 1));
            return isNumber && isFinite;
        }
        long bits = isNumber ? number.bits(type.size()) : 0;
        boolean isFinite =
                Double.isFinite(type.size() == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
        // The largest number comes just before infinity.
        store(isFinite ? bits : bits - 1);
        return isNumber && isFinite;
    }
}
