package dev.asmgrade.asm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
    private static final Map<String, String> INCLUDES = Map.of(
            "narrow.inc", "quit: mov eax, 1\nint 80h",
            "wide.inc", "quit: mov rax, 60\nsyscall",
            "outer.inc", "%include 'outer.inc'\n%include 'narrow.inc'",
            "both.inc", "%ifdef WIDE\nmov rax, 60\nsyscall\n%endif",
            "macro.inc", "%macro syscall 1\nmov eax, %1\nint 80h\n%endmacro");

    /** A line ends at ¶, and a listing at §. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            mov edi, 1¶call puts                          | X86_64
            push 3¶push format¶call printf                | I386
            push 0¶mov rdi, format¶call printf            | X86_64
            movzx edi, byte [esi]¶done: syscall           | X86_64
            mov eax, 1¶int 80h ; exit(0), at last         | I386
            mov rax, 1¶int 80h                            | X86_64
            lea edi, [rel text]                           | X86_64
            SYSCALL = 0x80¶int $SYSCALL                   | I386
            .equ syscall, 0x80¶int $syscall               | I386
            syscall equ 80h¶int syscall                   | I386
            call syscall¶syscall: int 80h                 | I386
            %include 'macro.inc'¶syscall 1                | I386
            %include 'narrow.inc'¶call quit               | I386
            %include "outer.inc"¶call quit                | I386
            %include 'wide.inc'¶push 1¶call quit          | X86_64
            %include 'both.inc'¶push ebp                  | I386
            %include 'absent.inc'¶call quit               | X86_64
            call quit§quit: int $0x80                     | I386
            push 1¶call quit§quit: pop rdi                | X86_64
            """)
    void guesses(String text, Arch expected) {
        List<SourceFile> listings = Stream.of(text.replace('¶', '\n').split("§"))
                .map(listing -> new SourceFile("listing", listing))
                .toList();
        FileSet includes = path -> Optional.ofNullable(INCLUDES.get(path)).map(file -> file.getBytes(UTF_8));

        assertThat(Assembler.detectArch(listings, includes)).isEqualTo(expected);
    }
}
