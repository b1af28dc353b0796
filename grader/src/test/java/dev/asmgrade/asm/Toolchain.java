package dev.asmgrade.asm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The real assemblers, as oracles. */
final class Toolchain {
    /** What an assembler made of a file: its sections by name, or the lines that it refused. */
    record Result(boolean accepted, Map<String, byte[]> sections, Set<Integer> refusedLines, String output) {}

    private Toolchain() {}

    static Result assemble(Path folder, String text, Arch arch, Dialect dialect) throws IOException {
        Path source = Files.writeString(folder.resolve("oracle.s"), text);
        Path object = folder.resolve("oracle.o");
        Files.deleteIfExists(object);
        String output = dialect == Dialect.NASM
                ? run(folder, "nasm", "-felf" + arch.bits(), "-w-all", source.toString(), "-o", object.toString())
                : run(folder, "as", "--" + arch.bits(), "-W", source.toString(), "-o", object.toString());
        Set<Integer> refused = new TreeSet<>();
        java.util.regex.Pattern.compile("oracle\\.s:(\\d+): (?i:error|fatal)")
                .matcher(output)
                .results()
                .forEach(match -> refused.add(Integer.parseInt(match.group(1))));
        boolean accepted = Files.exists(object) && refused.isEmpty();
        return new Result(accepted, accepted ? sections(Files.readAllBytes(object)) : Map.of(), refused, output);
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

    /** The contents of an ELF file's sections; those of one name are joined. */
    private static Map<String, byte[]> sections(byte[] file) {
        ByteBuffer elf = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        boolean wide = file[4] == 2;
        int headers = elf.getInt(wide ? 0x28 : 0x20);
        int size = wide ? 64 : 40;
        int offsetAt = wide ? 24 : 16;
        int names = elf.getInt(headers + size * elf.getShort(wide ? 0x3e : 0x32) + offsetAt);
        Map<String, byte[]> sections = new HashMap<>();
        for (int i = 1; i < elf.getShort(wide ? 0x3c : 0x30); i++) {
            int header = headers + size * i;
            StringBuilder name = new StringBuilder();
            for (int at = names + elf.getInt(header); file[at] != 0; at++) {
                name.append((char) file[at]);
            }
            int offset = elf.getInt(header + offsetAt);
            int length = elf.getInt(header + offsetAt + (wide ? 8 : 4));
            byte[] bytes =
                    elf.getInt(header + 4) == 8 ? new byte[length] : Arrays.copyOfRange(file, offset, offset + length);
            sections.merge(name.toString(), bytes, Toolchain::join);
        }
        return sections;
    }

    private static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    /** How our sections differ from the oracle's, outside the fields that a linker fills; empty if they do not. */
    static String difference(ObjectFile ours, Result theirs) {
        Map<String, Integer> seen = new HashMap<>();
        for (ObjectCode.Piece piece : ours.code.sections()) {
            int from = seen.merge(piece.name(), (int) piece.size(), Integer::sum) - (int) piece.size();
            byte[] all = theirs.sections().getOrDefault(piece.name(), new byte[0]);
            byte[] expected = Arrays.copyOfRange(
                    all, Math.min(from, all.length), Math.min(from, all.length) + (int) piece.size());
            byte[] actual = Arrays.copyOf(piece.bytes(), (int) piece.size());
            for (ObjectCode.Relocation relocation : piece.relocations()) {
                System.arraycopy(expected, relocation.offset(), actual, relocation.offset(), relocation.size());
            }
            int at = Arrays.mismatch(expected, actual);
            if (at >= 0) {
                int line = 0;
                while (line + 1 < piece.offsets().length && piece.offsets()[line + 1] <= at) {
                    line++;
                }
                int end = Math.min(at + 12, actual.length);
                return piece.name() + "+" + at
                        + (piece.lines().length == 0
                                ? ""
                                : " " + piece.lines()[line] + " `" + piece.lines()[line].text() + "`")
                        + ": " + HexFormat.of().formatHex(actual, at, end) + " for "
                        + HexFormat.of().formatHex(expected, at, end);
            }
        }
        for (Map.Entry<String, Integer> section : seen.entrySet()) {
            int expected = theirs.sections().getOrDefault(section.getKey(), new byte[0]).length;
            if (expected != section.getValue()) {
                return section.getKey() + " has " + section.getValue() + " bytes, not " + expected;
            }
        }
        return "";
    }
}
