package dev.asmgrade.runtime.cxx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.runtime.Library;
import dev.asmgrade.runtime.ProgramRun;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest {
    @Test
    void readsAndWritesANumber() {
        ProgramRun run = ProgramRun.of("""
                .globl main
                main: push %rbx
                mov $_ZSt3cin, %edi; mov %rsp, %rsi; call _ZNSirsERi
                mov $_ZSt4cout, %edi; mov $5, %esi; call _ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St5_Setw
                mov %rax, %rdi; mov (%rsp), %esi; call _ZNSolsEi
                mov %rax, %rdi; mov $_ZSt4endlIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_, %esi; call _ZNSolsEPFRSoS_E
                pop %rcx; xor %eax, %eax; ret
                """, Arch.X86_64, " -42 ");

        assertThat(run.messages()).isEmpty();
        assertThat(run.stdout()).isEqualTo("  -42\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "std::basic_ostream<char, std::char_traits<char> >& std::operator<< <std::char_traits<char> >(std::basic_ostream<char, std::char_traits<char> >&, char const*)",
                "std::basic_ostream<char, std::char_traits<char>>& std::operator<<<std::char_traits<char>>(std::basic_ostream<char, std::char_traits<char>>&, char const*)"
            })
    void knowsAFunctionByEitherDemanglersSpelling(String spelling) {
        Library library = new Library(Arch.X86_64);

        assertThat(library.resolve(spelling))
                .isPresent()
                .isEqualTo(library.resolve("_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc"));
    }

    @Test
    void doesNotTakeTheOldStringForTodays() {
        assertThat(ProgramRun.main("mov %rsp, %rdi; call _ZNSsC1Ev").findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.UNSUPPORTED);
    }
}
