package dev.asmgrade.runtime.libc;

import static dev.asmgrade.runtime.Definition.leaf;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The helpers that compilers call for arithmetic that the target has no instruction for. */
final class Libgcc {
    private static final String WIDE = "struct { long low, high; } ";

    private Libgcc() {}

    static @Nullable Definition find(String name, Arch arch) {
        return switch (name) {
            case "__popcountdi2" -> leaf("int __popcountdi2(uint64_t bits)", call -> Long.bitCount(call.argument(0)));
            case "__bswapsi2" ->
                leaf("uint32_t swap(uint32_t bits)", call -> Integer.reverseBytes(call.intArgument(0)));
            case "htons", "ntohs" ->
                leaf("int swap(uint16_t bits)", call -> Character.reverseBytes((char) call.argument(0)));
            case "__powidf2" -> leaf("double __powidf2(double base, int exponent)", Libgcc::power);
            case "__muldc3", "__divdc3" ->
                Definition.of(
                        "struct { double real, imaginary; } " + name + "(double a, double b, double c, double d)",
                        call -> complex(call, name.contains("div")));
            default -> arch == Arch.I386 ? find32(name) : find64(name);
        };
    }

    private static @Nullable Definition find32(String name) {
        return switch (name) {
            case "__divdi3", "__udivdi3", "__moddi3", "__umoddi3" ->
                leaf("int64_t " + name + "(int64_t a, int64_t b)", call -> divide(call, name, name.contains("mod")));
            case "__divmoddi4", "__udivmoddi4" ->
                leaf("int64_t " + name + "(int64_t a, int64_t b, int64_t *remainder)", call -> {
                    long quotient = divide(call, name, false);
                    if (call.argument(2) != 0) {
                        call.memory().write(call.argument(2), 8, divide(call, name, true));
                    }
                    return quotient;
                });
            case "__popcountsi2" -> leaf("int __popcountsi2(uint32_t bits)", call -> Long.bitCount(call.argument(0)));
            case "__ctzdi2" ->
                leaf("int __ctzdi2(uint64_t bits)", call -> Long.numberOfTrailingZeros(call.argument(0)));
            case "__clzdi2" -> leaf("int __clzdi2(uint64_t bits)", call -> Long.numberOfLeadingZeros(call.argument(0)));
            case "__ffsdi2" ->
                leaf("int __ffsdi2(uint64_t bits)", call -> (Long.numberOfTrailingZeros(call.argument(0)) + 1) % 65);
            default -> null;
        };
    }

    private static @Nullable Definition find64(String name) {
        String operands = "(long aLow, long aHigh, long bLow, long bHigh";
        return switch (name) {
            case "__divti3", "__udivti3", "__modti3", "__umodti3" ->
                Definition.of(
                        WIDE + name + operands + ")",
                        call -> wide(divideWide(call, name)[name.contains("mod") ? 1 : 0]));
            case "__divmodti4", "__udivmodti4" ->
                Definition.of(WIDE + name + operands + ", void *remainder)", call -> {
                    BigInteger[] result = divideWide(call, name);
                    if (call.argument(4) != 0) {
                        call.writeWord(call.argument(4), result[1].longValue());
                        call.writeWord(
                                call.argument(4) + 8, result[1].shiftRight(64).longValue());
                    }
                    return wide(result[0]);
                });
            case "__floattidf", "__floatuntidf" ->
                leaf(
                        "double " + name + "(long low, long high)",
                        call -> Double.doubleToRawLongBits(
                                wideArgument(call, 0, !name.contains("un")).doubleValue()));
            case "__fixdfti", "__fixunsdfti" ->
                Definition.of(WIDE + name + "(double value)", call -> {
                    double value = call.doubleArgument(0);
                    return wide(Double.isFinite(value) ? new BigDecimal(value).toBigInteger() : BigInteger.ZERO);
                });
            default -> null;
        };
    }

    private static long divide(Call call, String name, boolean remainder) {
        long a = call.argument(0);
        long b = call.argument(1);
        if (b == 0) {
            throw divideError(call, true);
        }
        if (name.startsWith("__u")) {
            return remainder ? Long.remainderUnsigned(a, b) : Long.divideUnsigned(a, b);
        }
        return remainder ? a % b : a / b;
    }

    private static BigInteger[] divideWide(Call call, String name) {
        boolean signed = !name.startsWith("__u");
        BigInteger divisor = wideArgument(call, 2, signed);
        if (divisor.signum() == 0) {
            throw divideError(call, true);
        }
        call.machine().charge(8);
        return wideArgument(call, 0, signed).divideAndRemainder(divisor);
    }

    private static BigInteger wideArgument(Call call, int index, boolean signed) {
        long high = call.argument(index + 1);
        return (signed ? BigInteger.valueOf(high) : Real.unsigned(high))
                .shiftLeft(64)
                .or(Real.unsigned(call.argument(index)));
    }

    private static Step wide(BigInteger value) {
        return Step.ReturnStruct.pair(value.longValue(), value.shiftRight(64).longValue(), 8);
    }

    /** The product or quotient of {@code a + bi} and {@code c + di}; the quotient is by Smith's method. */
    private static Step complex(Call call, boolean divides) {
        double a = call.doubleArgument(0);
        double b = call.doubleArgument(1);
        double c = call.doubleArgument(2);
        double d = call.doubleArgument(3);
        double real = a * c - b * d;
        double imaginary = a * d + b * c;
        if (divides) {
            boolean isSteep = Math.abs(c) < Math.abs(d);
            double ratio = isSteep ? c / d : d / c;
            double scale = isSteep ? c * ratio + d : d * ratio + c;
            real = (isSteep ? a * ratio + b : b * ratio + a) / scale;
            imaginary = (isSteep ? b * ratio - a : b - a * ratio) / scale;
        }
        if (Double.isNaN(real) || Double.isNaN(imaginary)) {
            throw call.unsupported("complex arithmetic that meets an infinity or a NaN");
        }
        return Step.ReturnStruct.pair(Double.doubleToRawLongBits(real), Double.doubleToRawLongBits(imaginary), 8);
    }

    private static long power(Call call) {
        double base = call.doubleArgument(0);
        long exponent = call.argument(1);
        double result = 1;
        for (long rest = Math.abs(exponent); rest != 0; rest >>= 1) {
            result *= (rest & 1) != 0 ? base : 1;
            base *= base;
        }
        return Double.doubleToLongBits(exponent < 0 ? 1 / result : result);
    }

    static Machine.Halt divideError(Call call, boolean byZero) {
        String what = byZero ? "` divides by zero" : "` has a quotient too large for its type";
        return call.machine()
                .halt(Finding.error(Kind.DIVIDE_ERROR, "`" + call.name() + what)
                        .help("test the divisor before the call"));
    }
}
