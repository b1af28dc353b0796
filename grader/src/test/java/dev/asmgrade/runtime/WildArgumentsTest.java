package dev.asmgrade.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.source.Arch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever a listing passes, a model answers with a result or a finding, and never with an exception of ours. */
class WildArgumentsTest {
    private static final int ROUNDS = Integer.getInteger("asmgrade.rounds", 2);
    private static final List<String> VALUES = List.of(
            "0",
            "1",
            "3",
            "-1",
            "-100",
            "0x7fffffff",
            "-0x80000000",
            "zeros",
            "zeros",
            "text",
            "loop",
            "string",
            "string",
            "main",
            "_ZSt4cout",
            "_ZSt3cin",
            "_ZTISt9bad_alloc",
            "_IO_2_1_stdout_");
    private static final List<String> REGISTERS = List.of("%rdi", "%rsi", "%rdx", "%rcx", "%r8", "%r9");

    @ParameterizedTest
    @EnumSource(Arch.class)
    void noModelThrows(Arch arch) {
        Library library = new Library(arch);
        Random random = new Random(1);
        List<String> failures = new ArrayList<>();
        for (String function :
                library.names().stream().filter(library::isModelled).toList()) {
            for (int round = 0; round < ROUNDS; round++) {
                List<String> arguments = random.ints(REGISTERS.size(), 0, VALUES.size())
                        .mapToObj(VALUES::get)
                        .toList();
                ProgramRun.of(listing(arch, function, arguments), arch, "12 words\n", 5000).messages().stream()
                        .filter(message -> message.matches("(?s)(internal|syntax|link).*"))
                        .forEach(message -> failures.add(function + arguments + " " + message));
            }
        }

        assertThat(failures).isEmpty();
    }

    private static String listing(Arch arch, String function, List<String> arguments) {
        StringBuilder text = new StringBuilder(".globl main\nmain: push $0\n");
        for (int i = arguments.size() - 1; i >= 0; i--) {
            text.append("push $").append(arguments.get(i)).append('\n');
            if (arch == Arch.X86_64) {
                text.append("mov (%rsp), ").append(REGISTERS.get(i)).append('\n');
            }
        }
        return text + """
                call %s; hlt
                .data; zeros: .zero 1024; text: .string "%%s text"
                loop: .rept 64; WORD loop; .endr
                string: WORD 1f, 3; 1: .string "abc"; .zero 12
                """.formatted(function).replace("WORD", arch == Arch.X86_64 ? ".quad" : ".long");
    }
}
