package dev.asmgrade.runtime.libc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.cpu.fpu.Wide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are glibc's. */
class MathFunctionTest {
    @ParameterizedTest(name = "{0}({1}, {2})")
    @CsvSource(delimiter = '|', textBlock = """
            exp    | 1                 | 1   | 2.718281828459045
            pow    | 10                | 15  | 1e15
            pow    | -2                | 3   | -8
            pow    | 1                 | NaN | 1
            sin    | 3.141592653589793 | 1   | 1.2246467991473532e-16
            sin    | 1e22              | 1   | -0.8522008497671888
            log    | 1                 | 1   | 0
            log2   | 8                 | 1   | 3
            log10  | 1000              | 1   | 3
            atan2  | 0                 | -1  | 3.141592653589793
            tgamma | 6                 | 1   | 120
            round  | -2.5              | 1   | -3
            round  | 0.49999999999999994 | 1 | 0
            ceil   | -0.5              | 1   | -0.0
            fmod   | -7                | 3   | -1
            """)
    void givesGlibcsValue(String name, double x, double y, Double expected) {
        Wide value = requireNonNull(MathFunction.named(name)).apply(Wide.of(x), Wide.of(y));

        assertThat(Double.valueOf(value.high())).isEqualTo(expected);
    }
}
