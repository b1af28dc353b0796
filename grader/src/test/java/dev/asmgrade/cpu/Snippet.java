package dev.asmgrade.cpu;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.asm.Assembler;
import dev.asmgrade.asm.Linker;
import dev.asmgrade.asm.ObjectFile;
import dev.asmgrade.cpu.Engine.Tier;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.LineMap;
import dev.asmgrade.image.Section;
import dev.asmgrade.runtime.Library;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A few lines of AT&T code, with 256 zeroed bytes at {@code data}, that run until they reach {@code end}. */
final class Snippet {
    static final long STEP_LIMIT = 1_000_000;

    final Image image;

    /** A run that is over: by reaching the end or the runtime, or by a fault. */
    record Run(Cpu cpu, @Nullable Stop stop, @Nullable Fault fault) {}

    Snippet(Arch arch, String code) {
        String text = ".data\n.balign 16\ndata: .zero 256\n.text\nstart:\n" + code + "\nend: nop\n";
        ObjectFile object = Assembler.assemble(new SourceFile("snippet.s", text), arch, Dialect.ATT, FileSet.EMPTY);
        Linker.Linked linked = Linker.link(arch, List.of(object), List.of(), new Library(arch));
        assertThat(linked.image()).as("%s: %s", code, linked.findings()).isNotNull();
        image = requireNonNull(linked.image());
    }

    static Image image(Arch arch, Section... sections) {
        LineMap noLines = new LineMap(new long[0], new Span[0]);
        return new Image(arch, List.of(sections), List.of(), noLines, List.of(), List.of(), List.of());
    }

    long address(String label) {
        return image.symbol(label).orElseThrow().address();
    }

    Engine engine(Tier tier) {
        return new Engine(image, Set.of(address("end")), tier);
    }

    /** The runs of every tier. Each runs it several times, since only what has run is compiled. */
    List<Run> runs() {
        List<Run> runs = new ArrayList<>();
        for (Tier tier : Tier.values()) {
            Engine engine = engine(tier);
            for (int i = 0; i < (tier == Tier.COMPILED ? 4 : 1); i++) {
                runs.add(run(engine, Garbage.SEEDED, STEP_LIMIT, null));
            }
        }
        return runs;
    }

    Run run(Engine engine, Garbage garbage, long stepLimit, @Nullable Observer observer) {
        Cpu cpu = new Cpu(image, garbage, 1 << 20, stepLimit, observer);
        cpu.setStackPointer(cpu.stackPointer() - 64);
        cpu.jump(address("start"));
        try {
            return new Run(cpu, engine.run(cpu), null);
        } catch (Fault fault) {
            return new Run(cpu, null, fault);
        }
    }
}
