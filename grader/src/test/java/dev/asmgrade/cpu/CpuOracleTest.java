package dev.asmgrade.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.cpu.Engine.Tier;
import dev.asmgrade.cpu.ir.Trap;
import dev.asmgrade.image.Image;
import dev.asmgrade.source.Arch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every form that we run, on both tiers, against the real CPU. The properties {@code oracle.seed}, {@code oracle.rounds}
 * and {@code oracle.mnemonics} (a pattern) make other and longer runs.
 */
@Tag("toolchain")
class CpuOracleTest {
    private static final int ENCODINGS = 4;
    private static final int STATES = 12;

    /** Their answers are the host's own, or the kernel's; the table-driven tests cover ours. */
    private static final Set<String> NOT_COMPARABLE = Set.of("cpuid", "rdtsc", "rdtscp", "syscall", "int", "into");

    @ParameterizedTest
    @EnumSource(Arch.class)
    void everyFormRunsAsOnTheRealCpu(Arch arch, @TempDir Path folder) throws IOException, InterruptedException {
        Random random = new Random(Long.getLong("oracle.seed", 1));
        int rounds = Integer.getInteger("oracle.rounds", 2);
        String wanted = System.getProperty("oracle.mnemonics", ".*");
        Map<String, String> failures = new TreeMap<>();
        int tested = 0;
        try (RealCpu cpu = new RealCpu(arch, folder)) {
            for (Form form : Form.all(arch, ENCODINGS, random)) {
                if (isComparable(form) && form.mnemonic().matches(wanted)) {
                    tested++;
                    compare(form, cpu, new Operands(random, form), rounds, failures);
                }
            }
        }
        failures.values().forEach(System.out::println);
        assertThat(tested).as("encodings").isPositive();
        assertThat(failures.size())
                .as("instructions that differ, as printed above")
                .isZero();
    }

    private static boolean isComparable(Form form) {
        Trap refusal = form.refusal();
        String mnemonic = form.mnemonic();
        if (refusal == Trap.UNSUPPORTED || refusal == Trap.PRIVILEGED || NOT_COMPARABLE.contains(mnemonic)) {
            return false;
        }
        // Each of these would reach beyond the memory under test.
        boolean narrowAddresses = form.arch() == Arch.I386
                && form.bytes()[0] == 0x67
                && form.decoded().isStringInstruction();
        boolean largeFrame = mnemonic.equals("enter") && (form.decoded().getImmediate16() & 0xffff) > 300;
        boolean callsItsStack =
                mnemonic.equals("call") && Form.number(form.decoded().getOp0Register()) == 4;
        // Makers differ on these reserved encodings.
        boolean reserved = HexFormat.of()
                .formatHex(form.bytes())
                .matches("(66|f[23])*(4.)?0f0d[c-f].|(66)?f[23](4.)?e[01]..|(66)?f34[13579bdf]90");
        return !narrowAddresses && !largeFrame && !callsItsStack && !reserved;
    }

    /** The first rounds are aligned, so that the compiler bets on that, and is then proved wrong. */
    private static void compare(Form form, RealCpu cpu, Operands operands, int rounds, Map<String, String> failures)
            throws IOException {
        String mnemonic = form.mnemonic();
        boolean needsMxcsr = mnemonic.endsWith("mxcsr");
        for (boolean withMxcsr :
                needsMxcsr ? List.of(true) : operands.floatBits() == 0 ? List.of(false) : List.of(false, true)) {
            Image image = State.image(form, withMxcsr);
            Set<Long> ends = Set.of(form.decoded().getNextIP(), form.decoded().getNextIP() + Form.JUMP);
            Map<Tier, Engine> engines = Map.of(
                    Tier.INTERPRETED, new Engine(image, ends, Tier.INTERPRETED),
                    Tier.COMPILED, new Engine(image, ends, Tier.COMPILED));
            Differences differences = new Differences(form, withMxcsr);
            for (int round = 0; round < rounds; round++) {
                boolean aligned = 2 * round < rounds;
                List<State> states = Stream.generate(() -> operands.next(withMxcsr, aligned))
                        .limit(STATES)
                        .toList();
                List<State> answers = cpu.after(states);
                for (int i = 0; i < STATES; i++) {
                    State before = states.get(i);
                    State real = answers.get(i);
                    engines.forEach((tier, engine) -> {
                        String difference = differences.between(before, real, before.after(image, engine));
                        if (!difference.isEmpty()) {
                            failures.putIfAbsent(mnemonic, form + " " + tier + ": " + difference);
                        }
                    });
                }
            }
        }
    }
}
