package dev.asmgrade.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunawayTest {
    static Stream<String> runaways() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(i -> "%define a" + i + " a" + (i + 1) + " a" + (i + 1) + "¶")
                .collect(Collectors.joining());
        return Stream.of(
                ".text¶.macro m¶m¶.endm¶m",
                ".text¶.macro m a¶m \\a\\a\\a\\a¶.endm¶m x",
                ".text¶.rept 9999¶.rept 9999¶.rept 9999¶.endr¶.endr¶.endr",
                ".text¶.rept 9999¶.rept 9999¶nop¶.endr¶.endr",
                ".text¶.rept 9999¶.rept 9999¶jmp x¶.endr¶.endr",
                ".text¶.rept 9999¶.rept 9999¶.pushsection .data¶.endr¶.endr",
                ".data¶.fill 1<<40, 8, 1",
                ".data¶.fill 200000000, 1, 1",
                ".bss¶.space 1<<40",
                ".data¶.byte 1¶.p2align 40",
                ".data¶.long " + "(".repeat(100_000),
                ".data¶.long " + "-".repeat(100_000) + "1",
                ".include \"self.s\"",
                ".text¶#include \"self.h\"¶call A",
                ".text¶" + doubling.replace('%', '#') + "a0",
                "%include \"self.inc\"",
                "section .text¶times 1<<40 nop",
                "section .text¶x: times 1<<30 jmp x",
                "section .data¶db 9999 dup (9999 dup (9999 dup (1)))",
                "section .bss¶resq 1<<61",
                "section .text¶%rep 9999¶%rep 9999¶call $¶%endrep¶%endrep",
                "section .text¶%rep 9999¶%rep 9999¶label¶%endrep¶%endrep",
                "section .text¶%define a x¶%rep 99¶%xdefine a a a¶%endrep",
                "section .data¶dd " + "(".repeat(100_000),
                doubling + "a0");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("runaways")
    void endsInALimit(String text) {
        assertThat(Listings.findings(text)).extracting(Finding::kind).contains(Kind.LIMIT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".text¶.rept 9999¶.rept 9999¶junk¶.endr¶.endr",
                "nop¶%rep 9999¶%rep 9999¶junk rax¶%endrep¶%endrep"
            })
    void aRepeatedMistakeIsReportedOnce(String text) {
        assertThat(Listings.findings(text))
                .extracting(Finding::message)
                .containsExactly("`junk` is not an instruction");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".bss¶.space 200000000",
                "section .data¶times 10000000 db 1",
                ".text¶.rept 100000¶1: jne 1b¶.endr",
                "%assign i 0¶%rep 100000¶dd i*i¶%assign i i+1¶%endrep"
            })
    void largeButRealInputIsTaken(String text) {
        assertThat(Listings.findings(text)).isEmpty();
    }
}
