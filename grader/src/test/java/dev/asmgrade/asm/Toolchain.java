package dev.asmgrade.asm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.asm.model.Bytes;
import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.LocalFiles;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.x86.encode.Encoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The real assemblers, as oracles. */
final class Toolchain {
    private static final Pattern REFUSED = Pattern.compile("oracle\\.s:(\\d+): (?i:error|fatal)");

    /** What an assembler made of a file: its sections by name, or the lines that it refused. */
    record Result(boolean accepted, Map<String, byte[]> sections, Set<Integer> refusedLines, String output) {}

    private Toolchain() {}

    static Result assemble(Path folder, String text, Arch arch, Dialect dialect) throws IOException {
        Files.writeString(folder.resolve("oracle.s"), text);
        Path object = folder.resolve("oracle.o");
        Files.deleteIfExists(object);
        String output = dialect == Dialect.NASM
                ? run(folder, "nasm", "-felf" + arch.bits(), "oracle.s", "-o", "oracle.o")
                : text.contains("#define") || text.contains("#if")
                        ? run(folder, "gcc", "-m" + arch.bits(), "-c", "-xassembler-with-cpp", "oracle.s")
                        : run(folder, "as", "--" + arch.bits(), "-W", "oracle.s", "-o", "oracle.o");
        Set<Integer> refused = new TreeSet<>();
        REFUSED.matcher(output).results().forEach(match -> refused.add(Integer.parseInt(match.group(1))));
        boolean accepted = Files.exists(object) && refused.isEmpty();
        return new Result(accepted, accepted ? Elf.sections(Files.readAllBytes(object)) : Map.of(), refused, output);
    }

    static String run(Path folder, String... command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.onExit().join();
        return output;
    }

    /** How we differ from the real assembler on a listing whose dialect we are not told; empty if we do not. */
    static String compare(Path folder, String text, Arch arch, Dialect dialect) throws IOException {
        Result real = assemble(folder, text, arch, dialect);
        ObjectFile ours = Assembler.assemble(
                new SourceFile("listing", text),
                arch,
                real.accepted() ? null : dialect,
                LocalFiles.submission(List.of(), List.of(folder), List.of()).files());
        Optional<Finding> error =
                ours.findings().stream().filter(Finding::isError).findFirst();
        if (!real.accepted()) {
            return error.isPresent() ? "" : "is taken, against " + real.output().strip();
        }
        return error.map(finding -> finding.kind() + " " + finding.message() + " at " + finding.span() + " `"
                        + finding.span().text() + "`")
                .orElseGet(() -> difference(ours, real.sections(), 0));
    }

    /** How our sections differ from the oracle's, when ours start so far into theirs; empty if they do not. */
    static String difference(ObjectFile ours, Map<String, byte[]> theirs, int origin) {
        Map<String, Integer> sizes = new HashMap<>();
        List<Integer> starts = new ArrayList<>();
        for (ObjectCode.Piece piece : ours.code.sections()) {
            starts.add(sizes.getOrDefault(piece.name(), 0));
            sizes.merge(piece.name(), (int) piece.size(), Integer::sum);
        }
        for (int i = 0; i < starts.size(); i++) {
            ObjectCode.Piece piece = ours.code.sections().get(i);
            byte[] all = theirs.getOrDefault(piece.name(), new byte[0]);
            int from = Math.min(starts.get(i), all.length);
            byte[] expected = Arrays.copyOfRange(all, from, from + (int) piece.size());
            byte[] actual = relocated(ours.code, i, starts, origin);
            int at = Arrays.mismatch(expected, actual);
            if (at >= 0) {
                int found = Arrays.binarySearch(piece.offsets(), at);
                int line = found >= 0 ? found : -found - 2;
                int end = Math.min(at + 12, actual.length);
                return piece.name() + "+" + at
                        + (line < 0 ? "" : " " + piece.lines()[line] + " `" + piece.lines()[line].text() + "`")
                        + ": " + HexFormat.of().formatHex(actual, at, end) + " for "
                        + HexFormat.of().formatHex(expected, at, end);
            }
        }
        // The linker makes the room for common symbols that we make at once.
        boolean commons = ours.code.symbols().stream().anyMatch(ObjectCode.Name::common);
        for (String name :
                Stream.concat(sizes.keySet().stream(), theirs.keySet().stream()).toList()) {
            int expected = theirs.getOrDefault(name, new byte[0]).length;
            if (expected != sizes.getOrDefault(name, 0) && !(commons && name.equals(".bss"))) {
                return name + " has " + sizes.getOrDefault(name, 0) + " bytes, not " + expected;
            }
        }
        return "";
    }

    private static byte[] relocated(ObjectCode code, int index, List<Integer> starts, int origin) {
        ObjectCode.Piece piece = code.sections().get(index);
        byte[] bytes = Arrays.copyOf(piece.bytes(), (int) piece.size());
        for (ObjectCode.Relocation relocation : piece.relocations()) {
            long value = relocation.target().addend() + Elf.mark(relocation.via());
            if (relocation.target().symbol() >= 0) {
                ObjectCode.Name name = code.symbols().get(relocation.target().symbol());
                int section = name.section();
                value += section == ObjectCode.UNDEFINED || name.common()
                        ? Elf.address(name.name())
                        : name.value()
                                + (section < 0
                                        ? 0
                                        : Elf.address(code.sections()
                                                        .get(section)
                                                        .name())
                                                + starts.get(section)
                                                + origin);
            }
            if (relocation.reading() == Encoder.Reading.RELATIVE) {
                value -= Elf.address(piece.name()) + starts.get(index) + origin + relocation.offset();
            }
            Bytes.store(bytes, relocation.offset(), value, relocation.size());
        }
        return bytes;
    }
}
