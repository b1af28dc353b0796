package dev.asmgrade.asm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Finding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkerTest {
    private static final String USER = ".data¶.globl p¶p: .quad f";
    private static final String STRONG = ".text¶.globl f¶f: ret";
    private static final String WEAK = ".text¶.weak f¶f: ret";
    private static final String COMDAT = ".section .text.f,\"axG\",@progbits,f,comdat¶.weak f¶f: ret";

    /** What the word at {@code p} holds. */
    private static long pointer(Linker.Linked linked) {
        assertThat(linked.findings()).isEmpty();
        long address = linked.image().symbol("p").orElseThrow().address();
        Section section = linked.image().sectionAt(address);
        return ByteBuffer.wrap(section.bytes()).order(ByteOrder.LITTLE_ENDIAN).getLong((int)
                (address - section.address()));
    }

    private static Owner ownerOfTarget(Linker.Linked linked) {
        return linked.image().ownerOf(pointer(linked));
    }

    @Test
    void aStrongDefinitionBeatsAWeakOneAndIsListed() {
        Linker.Linked linked = Listings.link(List.of(STRONG, USER), List.of(WEAK));
        assertThat(ownerOfTarget(linked)).isEqualTo(Owner.STUDENT);
        assertThat(linked.overridden()).extracting(Symbol::name).containsExactly("f");
    }

    @Test
    void replacingTheTeachersFunctionIsListed() {
        assertThat(Listings.link(List.of(STRONG), List.of(STRONG)).overridden())
                .extracting(Symbol::name)
                .containsExactly("f");
    }

    @ParameterizedTest
    @ValueSource(strings = {WEAK, COMDAT, STRONG})
    void theTeachersDefinitionBeatsAWeakOne(String teacher) {
        Linker.Linked linked = Listings.link(List.of(COMDAT, USER), List.of(teacher));
        assertThat(ownerOfTarget(linked)).isEqualTo(Owner.TEACHER);
        assertThat(linked.overridden()).isEmpty();
    }

    /** The addresses are those of GNU ld 2.40. */
    @ParameterizedTest
    @CsvSource({"'', 0x402000, 0x402004", "section .rodata¶db 1¶db 2¶db 3¶db 4¶db 5, 0x403008, 0x40300c"})
    void aProgramWithoutTheCRuntimeHasTheAddressesOfLd(String constants, long data, long bss) {
        String text = "global _start¶_start: nop¶section .data¶d: db 1¶section .bss¶b: resb 1¶" + constants;
        Image image = Listings.link(List.of(text), List.of()).image();

        assertThat(Stream.of("_start", "d", "b")
                        .map(name -> image.symbol(name).orElseThrow().address()))
                .containsExactly(0x401000L, data, bss);
    }

    @Test
    void aLabelInASectionThatIsNotLoadedDrawsAWarning() {
        assertThat(Listings.findings(".section data¶n: .long 1¶.text¶mov n, %eax"))
                .extracting(Finding::message, Finding::isError)
                .containsExactly(tuple("the section `data` is not loaded, so its labels point nowhere", false));
    }

    @Test
    void oneCopyOfAGroupIsKept() {
        assertThat(Listings.link(List.of(COMDAT, COMDAT), List.of()).image().sections())
                .filteredOn(Section::executable)
                .hasSize(1);
    }

    @Test
    void twoStrongDefinitionsClash() {
        assertThat(Listings.link(List.of(STRONG, STRONG), List.of()).findings())
                .extracting(Finding::message)
                .containsExactly("`f` is defined in two listings");
    }

    @Test
    void anAliasHasItsTargetsAddress() {
        Linker.Linked linked = Listings.link(List.of(".text¶nop¶g: ret¶.globl f¶.set f, g", USER), List.of());
        assertThat(pointer(linked))
                .isEqualTo(linked.image().symbol("g").orElseThrow().address());
    }

    @Test
    void anUndefinedWeakSymbolIsZero() {
        assertThat(pointer(Listings.link(List.of(".weak f¶" + USER), List.of())))
                .isZero();
    }

    @Test
    void theLargestCommonSymbolIsKept() {
        Linker.Linked linked = Listings.link(List.of(".comm f, 4", ".comm f, 64", USER), List.of());
        assertThat(linked.image().symbol("f").orElseThrow().size()).isEqualTo(64);
    }

    @Test
    void aLabelThatIsNotGlobalIsPointedOut() {
        assertThat(Listings.link(List.of("global g¶g: ret¶f: ret"), List.of(USER))
                        .findings())
                .extracting(Finding::help)
                .containsExactly("add `global f`");
    }

    @Test
    void demangledNamesMeetMangledOnes() {
        Linker.Linked linked = Listings.link(
                List.of("make():¶jmp operator new(unsigned long)"), List.of(".data¶.globl p¶p: .quad _Z4makev"));
        assertThat(ownerOfTarget(linked)).isEqualTo(Owner.STUDENT);
    }

    @Test
    void constructorsRunByPriority() {
        Image image = Listings.link(
                        List.of(".text¶a: ret¶b: ret¶.section .init_array¶.quad a¶.section .init_array.00101¶.quad b"),
                        List.of())
                .image();
        assertThat(image.constructors())
                .extracting(address -> image.symbolBefore(address).name())
                .containsExactly("b", "a");
    }

    @Test
    void codeOfAMacroBelongsToTheLineThatCallsIt() {
        Image image = Listings.link(List.of("%macro m 0¶nop¶nop¶%endmacro¶f: ret¶m"), List.of())
                .image();
        assertThat(image.lineAt(image.symbol("f").orElseThrow().address() + 2)).hasToString("a.s:6");
    }
}
