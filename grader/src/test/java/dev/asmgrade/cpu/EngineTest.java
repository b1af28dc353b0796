package dev.asmgrade.cpu;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.cpu.Engine.Tier;
import dev.asmgrade.cpu.Snippet.Run;
import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.jit.Compilation;
import dev.asmgrade.cpu.jit.RegionCompiler;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Register;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class EngineTest {
    /** HotSpot compiles no larger method. */
    private static final int HUGE_METHOD = 8000;

    private static final String FIBONACCI = """
        mov $20,%edi; call fib; jmp end
        fib: mov %edi,%eax; cmp $2,%edi; jl 1f
        push %rbx; push %rdi; dec %edi; call fib; mov %eax,%ebx; pop %rdi; sub $2,%edi; call fib; add %ebx,%eax; pop %rbx
        1: ret
        """;

    @Test
    void everyTierStopsAtTheSamePlaceForAnyLimit() {
        Snippet snippet = new Snippet(Arch.X86_64, FIBONACCI);
        Engine interpreter = snippet.engine(Tier.INTERPRETED);
        Engine compiler = snippet.engine(Tier.COMPILED);
        for (long limit = 1; limit < 20_000; limit += 1 + limit / 16) {
            Cpu expected = snippet.run(interpreter, Garbage.SEEDED, limit, null).cpu();
            Run run = snippet.run(compiler, Garbage.SEEDED, limit, null);
            assertThat(run.stop()).isEqualTo(Stop.OUT_OF_STEPS);
            assertThat(List.of(
                            run.cpu().steps(),
                            run.cpu().site(),
                            run.cpu().rip(),
                            run.cpu().peek(Register.RAX)))
                    .containsExactly(limit, expected.site(), expected.rip(), expected.peek(Register.RAX));
            assertThat(run.cpu().calls().depth()).isEqualTo(expected.calls().depth());
        }
    }

    @Test
    void recursionComesOutTheSameOnEveryTier() {
        for (Run run : new Snippet(Arch.X86_64, FIBONACCI).runs()) {
            assertThat(run.cpu().peek(Register.RAX)).isEqualTo(6765);
            assertThat(run.cpu().steps()).isEqualTo(3 + 4 * 10_946 + 14 * 10_945);
        }
    }

    @ParameterizedTest
    @EnumSource(Tier.class)
    void aLoopThatRepeatsItsStateIsCountedWithoutBeingRun(Tier tier) {
        Snippet snippet = new Snippet(Arch.X86_64, "xor %eax,%eax; 1: xor $1,%eax; mov %eax,data; here: jmp 1b");
        long limit = 3_000_000_000_000_003L;
        Run run = snippet.run(snippet.engine(tier), Garbage.SEEDED, limit, null);
        assertThat(run.stop()).isEqualTo(Stop.OUT_OF_STEPS);
        assertThat(run.cpu().steps()).isEqualTo(limit);
        assertThat(run.cpu().rip()).isEqualTo(snippet.address("here"));
        assertThat(run.cpu().peek(Register.RAX)).isEqualTo(1);
    }

    @Test
    void aLoopThatOnlyCountsInMemoryIsNotTakenForEndless() {
        for (Run run : new Snippet(Arch.X86_64, "1: addl $256,data; cmpl $5120000,data; jb 1b").runs()) {
            assertThat(run.stop()).isEqualTo(Stop.JUMPED);
            assertThat(run.cpu().steps()).isEqualTo(60_000);
        }
    }

    @Test
    void codeTooLargeToKeepTranslatedStillRuns() {
        Snippet snippet =
                new Snippet(Arch.X86_64, "xorl %eax,%eax; movl $2,%ecx; 1: .fill 200000,2,0xc0ff; decl %ecx; jnz 1b");
        Run run = snippet.run(snippet.engine(Tier.ADAPTIVE), Garbage.SEEDED, 1_000_000, null);
        assertThat(run.cpu().peek(Register.RAX)).isEqualTo(400_000);
    }

    @Test
    void aLoopTooLargeForOneMethodIsSplit() {
        String body = "add data(,%rdx,4),%eax; inc %eax; mov %eax,data+64(,%rdx,4); pshufb data,%xmm0\n".repeat(200);
        Snippet snippet = new Snippet(
                Arch.X86_64,
                "xor %eax,%eax; mov $300,%ecx; 1: mov %ecx,%edx; and $3,%edx\n" + body + "dec %ecx; jnz 1b");
        for (Tier tier : List.of(Tier.ADAPTIVE, Tier.COMPILED)) {
            assertThat(snippet.run(snippet.engine(tier), Garbage.SEEDED, 300_000, null)
                            .cpu()
                            .peek(Register.RAX))
                    .isEqualTo(60_000);
        }
    }

    @Test
    void noGeneratedMethodIsHuge() {
        Snippet snippet = new Snippet(Arch.X86_64, "add %eax,data(,%rdx,4)\n".repeat(200));
        Code code = new Code(snippet.image, Set.of());
        Set<Instruction> members = new LinkedHashSet<>();
        List<Integer> sizes = new ArrayList<>();
        for (Instruction at = code.apply(snippet.address("start")); members.size() < 200; at = code.next(at)) {
            at.profile.accessed(0, 0, 4, true);
            members.add(at);
            Compilation compilation = RegionCompiler.compile(members, Set.of(), code, 64, Map.of());
            if (compilation.weight() > Compilation.MOST_WEIGHT) {
                break;
            }
            sizes.add(requireNonNull(methodSizes(compilation.classFile()).get("run")));
        }
        assertThat(members).as("the limit is reached").hasSizeLessThan(200);
        assertThat(Collections.max(sizes)).isBetween(HUGE_METHOD / 2, HUGE_METHOD - 1);
    }

    @Test
    void noWrittenMethodIsHuge() throws IOException, URISyntaxException {
        Path classes = Path.of(
                Engine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Map<String, Integer> sizes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                methodSizes(Files.readAllBytes(file))
                        .forEach((name, size) -> sizes.put(file.getFileName() + " " + name, size));
            }
        }
        assertThat(sizes).containsKey("Interpreter.class step");
        // A class's initialiser runs only once.
        sizes.entrySet()
                .removeIf(method ->
                        method.getValue() < HUGE_METHOD || method.getKey().endsWith("<clinit>"));
        assertThat(sizes).isEmpty();
    }

    private static Map<String, Integer> methodSizes(byte[] classFile) {
        Map<String, Integer> sizes = new HashMap<>();
        ClassReader reader = new ClassReader(classFile);
        ClassVisitor measurer = new ClassVisitor(Opcodes.ASM9, new ClassWriter(reader, 0)) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override
                    public void visitMaxs(int stack, int locals) {
                        Label end = new Label();
                        visitLabel(end);
                        sizes.merge(name, end.getOffset(), Math::max);
                    }
                };
            }
        };
        reader.accept(measurer, ClassReader.SKIP_FRAMES);
        return sizes;
    }

    @Test
    void compiledClassesAreUnloadedWithTheirEngine() {
        Snippet snippet = new Snippet(Arch.X86_64, "mov $100,%ecx; 1: loop 1b");
        long before = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        for (int i = 0; i < 200; i++) {
            snippet.run(snippet.engine(Tier.COMPILED), Garbage.SEEDED, 1000, null);
        }
        System.gc();
        System.gc();
        assertThat(ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() - before)
                .isGreaterThanOrEqualTo(190);
    }
}
