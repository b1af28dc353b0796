package dev.asmgrade.runtime.libc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.runtime.ProgramRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected values are glibc's. */
class FormattedTest {
    @ParameterizedTest(name = "{0} of {1}")
    @CsvSource(delimiter = '|', textBlock = """
            %5d     | 42         | [   42]
            %-5d    | 42         | [42   ]
            %05d    | -42        | [-0042]
            %+.3d   | 7          | [+007]
            % d     | 7          | [ 7]
            %.0d    | 0          | []
            %hhd    | 200        | [-56]
            %hu     | -1         | [65535]
            %lu     | -1         | [18446744073709551615]
            %#x     | 255        | [0xff]
            %#X     | 0          | [0]
            %#o     | 8          | [010]
            %#010x  | 255        | [0x000000ff]
            %b      | 5          | [101]
            %3c     | 65         | [  A]
            %p      | 0          | [(nil)]
            %p      | 4660       | [0x1234]
            %s      | 0          | [(null)]
            %.3s    | 0          | []
            %6.2s   | text       | [    te]
            %-6s    | text       | [text  ]
            %f      | 0.5        | [0.500000]
            %.0f    | 2.5        | [2]
            %.0f    | 3.5        | [4]
            %.2f    | 2.675      | [2.67]
            %#.0f   | 1.0        | [1.]
            %.20f   | 0.1        | [0.10000000000000000555]
            %08.2f  | -1.5       | [-0001.50]
            %e      | 12345.678  | [1.234568e+04]
            %.0E    | 1e-300     | [1E-300]
            %g      | 100000.0   | [100000]
            %g      | 1000000.0  | [1e+06]
            %g      | 0.00001    | [1e-05]
            %#g     | 1.0        | [1.00000]
            %g      | -0.0       | [-0]
            %.17g   | 0.1        | [0.10000000000000001]
            %a      | 0.1        | [0x1.999999999999ap-4]
            %.1a    | 1.97       | [0x2.0p+0]
            %a      | 4.9e-324   | [0x0.0000000000001p-1022]
            %06f    | Infinity   | [   inf]
            %F      | NaN        | [NAN]
            %%%y    | 0          | [%%y]
            """)
    void prints(String format, String argument, String expected) {
        String value = argument.equals("text") || argument.matches("-?\\d+")
                ? argument
                : String.valueOf(Double.doubleToLongBits(Double.parseDouble(argument)));

        ProgramRun run = ProgramRun.main("""
                mov $format, %%edi; movq $%s, %%rsi; movq %%rsi, %%xmm0; mov $1, %%al; call printf
                .data; format: .string "[%s]"; text: .string "text"
                """.formatted(value, format));

        assertThat(run.messages()).isEmpty();
        assertThat(run.stdout()).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0} of {1}")
    @CsvSource(delimiter = '|', textBlock = """
            %d       | ' -12x'                | 1 fffffff4
            %d       | 'x'                    | 0 0
            %d       | ' '                    | -1 0
            %2d      | '123'                  | 1 c
            %i       | '0x1f'                 | 1 1f
            %i       | '017'                  | 1 f
            %x       | 'FF'                   | 1 ff
            %hhd     | '300'                  | 1 2c
            %ld      | '99999999999999999999' | 1 7fffffffffffffff
            %u       | '-1'                   | 1 ffffffff
            %f       | '1.5e1'                | 1 41700000
            %lf      | '0x1p-1'               | 1 3fe0000000000000
            %lf      | '0x'                   | 0 0
            %lf      | '-inf'                 | 1 fff0000000000000
            %f       | 'infin'                | 0 0
            %s       | ' ab cd'               | 1 6261
            %2c      | ' ab'                  | 1 6120
            %[^,]    | 'ab,c'                 | 1 6261
            %[]a-c]  | 'b]d'                  | 1 5d62
            a%*d,%d  | 'a1,2'                 | 1 2
            a%d      | 'b1'                   | 0 0
            """)
    void scans(String format, String text, String countAndBits) {
        ProgramRun run = ProgramRun.main("""
                mov $text, %%edi; mov $format, %%esi; mov $field, %%edx; xor %%eax, %%eax; call sscanf
                mov $report, %%edi; mov %%eax, %%esi; mov field, %%rdx; xor %%eax, %%eax; call printf
                .data; field: .quad 0; report: .string "%%d %%lx"; format: .string "%s"; text: .string "%s"
                """.formatted(format, text));

        assertThat(run.stdout()).isEqualTo(countAndBits);
    }

    @Test
    void namesAFloatGivenForADouble() {
        assertThat(printReal("movss value, %xmm0; mov $1, %al").messages())
                .containsExactly("mismatch: `%f` is given the bits of the float 2.5, and reads them as a double");
    }

    @Test
    void wantsTheCountOfVectorRegisters() {
        assertThat(printReal("cvtss2sd value, %xmm0; mov $0, %al").messages())
                .containsExactly("convention: `printf` reads a floating-point argument from `xmm0`, but `al` is 0");
    }

    private static ProgramRun printReal(String load) {
        return ProgramRun.main(
                load + "; mov $format, %edi; call printf; .data; value: .float 2.5; format: .string \"%f\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%2000000000d", "%.2000000000d", "%.2000000000f", "%-2000000000c"})
    void refusesARunawayWidth(String format) {
        ProgramRun run =
                ProgramRun.main("mov $format, %edi; mov $1, %esi; pxor %xmm0, %xmm0; mov $1, %al; call printf\n"
                        + ".data; format: .string \"" + format + "\"");

        assertThat(run.messages()).containsExactly("limit: `printf` is given more than 32 MiB to work on at once");
    }
}
