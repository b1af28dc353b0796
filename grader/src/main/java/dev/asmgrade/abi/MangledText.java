package dev.asmgrade.abi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in a mangled name, and the codes that stand for fixed words. */
final class MangledText {
    /** For each operator: a space, its code, how many operands it has, and its spelling. */
    private static final String OPERATORS =
            " nw3new na3new[] dl1delete da1delete[] ps1+ ng1- ad1& de1* co1~ pl2+ mi2- ml2* dv2/ rm2% an2& or2| eo2^"
                    + " aS2= pL2+= mI2-= mL2*= dV2/= rM2%= aN2&= oR2|= eO2^= ls2<< rs2>> lS2<<= rS2>>= eq2== ne2!= lt2< gt2>"
                    + " le2<= ge2>= ss2<=> nt1! aa2&& oo2|| pp1++ mm1-- cm2, pm2->* pt2-> cl2() ix2[] qu3? dt2. ds2.* aw1co_await"
                    + " sz1sizeof az1alignof tw1throw ";

    private static final String BUILTIN_CODES = "vwbcahstijlmxynofdegz";
    private static final List<String> BUILTINS = List.of(
            "void",
            "wchar_t",
            "bool",
            "char",
            "signed char",
            "unsigned char",
            "short",
            "unsigned short",
            "int",
            "unsigned int",
            "long",
            "unsigned long",
            "long long",
            "unsigned long long",
            "__int128",
            "unsigned __int128",
            "float",
            "double",
            "long double",
            "__float128",
            "...");

    record Operator(String spelling, int operands) {}

    private final String text;
    int at;
    private int depth;

    MangledText(String text) {
        this.text = text;
    }

    /** Each copy counts as several levels, so that looking ahead within a look ahead stays cheap. */
    MangledText copy() {
        MangledText copy = new MangledText(text);
        copy.at = at;
        copy.depth = depth + Mangled.MAX_DEPTH / 4;
        copy.enter();
        return copy;
    }

    char peek() {
        return peek(0);
    }

    char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
    }

    boolean startsWith(String code) {
        return text.startsWith(code, at);
    }

    boolean accept(String code) {
        boolean found = startsWith(code);
        at += found ? code.length() : 0;
        return found;
    }

    void expect(String code) {
        require(accept(code));
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new Mangled.Unreadable();
        }
    }

    String take(int length) {
        require(length <= text.length() - at);
        at += length;
        return text.substring(at - length, at);
    }

    String since(int start) {
        return text.substring(start, at);
    }

    boolean atDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    boolean atLowerCase() {
        return peek() >= 'a' && peek() <= 'z';
    }

    /** Decimal digits; none are zero. */
    int number() {
        int value = 0;
        while (atDigit()) {
            require(value < 100_000_000);
            value = 10 * value + text.charAt(at++) - '0';
        }
        return value;
    }

    /** {@code _} is 0, {@code 0_} is 1, and so on, in decimal or in base 36. */
    int index(int radix) {
        if (accept("_")) {
            return 0;
        }
        int value = 0;
        while (!accept("_")) {
            require(value < 1_000_000 && (atDigit() || (radix > 10 && peek() >= 'A' && peek() <= 'Z')));
            value = radix * value + Character.digit(text.charAt(at++), radix);
        }
        return value + 1;
    }

    void enter() {
        require(++depth < Mangled.MAX_DEPTH);
    }

    Mangled leave(Mangled result) {
        depth--;
        return result;
    }

    Operator operator() {
        int entry = OPERATORS.indexOf(" " + take(2));
        require(entry >= 0);
        return new Operator(
                OPERATORS.substring(entry + 4, OPERATORS.indexOf(' ', entry + 1)), OPERATORS.charAt(entry + 3) - '0');
    }

    /** The type of the language that comes next, if one does. */
    @Nullable
    String builtin() {
        int simple = BUILTIN_CODES.indexOf(peek());
        if (simple >= 0) {
            at++;
            return BUILTINS.get(simple);
        }
        if (accept("DF")) {
            int bits = number();
            return accept("b") ? "std::bfloat" + bits + "_t" : "_Float" + bits + take(1).replace("_", "");
        }
        String name = peek() != 'D'
                ? null
                : switch (peek(1)) {
                    case 'a' -> "auto";
                    case 'c' -> "decltype(auto)";
                    case 'n' -> "decltype(nullptr)";
                    case 'i' -> "char32_t";
                    case 's' -> "char16_t";
                    case 'u' -> "char8_t";
                    case 'h' -> "half";
                    case 'f' -> "decimal32";
                    case 'd' -> "decimal64";
                    case 'e' -> "decimal128";
                    default -> null;
                };
        at += name == null ? 0 : 2;
        return name;
    }

    /** The qualifiers that come next, as they are printed. */
    String qualifiers() {
        String restrict = accept("r") ? " restrict" : "";
        String isVolatile = accept("V") ? " volatile" : "";
        return (accept("K") ? " const" : "") + isVolatile + restrict;
    }
}
