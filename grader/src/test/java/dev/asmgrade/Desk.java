package dev.asmgrade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.cli.Console;
import dev.asmgrade.cli.Main;
import dev.asmgrade.grading.Grader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** A user's working directory, with the command line running in this process. */
public record Desk(Path folder, Map<String, String> environment, boolean terminal) {
    public static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

    public static final String TWICE = """
            title: Twice
            listing: twice.s
            declare: long twice(long n);
            cases:
              - {name: positive, call: twice, args: [21], expect: {returns: 42}}
              - {name: negative, call: twice, args: [-4], expect: {returns: -8}}
            """;
    public static final String RIGHT = ".globl twice\ntwice: leaq (%rdi,%rdi), %rax # doublé\nret\n";
    public static final String HALF_RIGHT = ".globl twice\ntwice: movl $42, %eax\nret\n";

    /** The desk's own path is left out of {@code out} and {@code err}. */
    public record Outcome(int status, String out, String err) {}

    public Desk(Path folder) {
        this(folder, Map.of(), false);
    }

    public Desk write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    public Desk write(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String name) {
        try {
            return Files.readString(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every file below a folder by its relative path, with its bytes as Latin-1. */
    public Map<String, String> tree(String name) {
        Path root = folder.resolve(name);
        try (Stream<Path> paths = Files.walk(root)) {
            Map<String, String> files = new TreeMap<>();
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                files.put(root.relativize(path).toString().replace('\\', '/'), Files.readString(path, ISO_8859_1));
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<CSVRecord> table(String name) {
        try {
            return CSVFormat.DEFAULT
                    .builder()
                    .setHeader()
                    .get()
                    .parse(new StringReader(read(name).replace("\ufeff", "")))
                    .getRecords();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Some columns of each row of a CSV file, joined by bars. */
    public List<String> rows(String name, String... columns) {
        return table(name).stream()
                .map(row -> Stream.of(columns).map(row::get).collect(Collectors.joining("|")))
                .toList();
    }

    public Outcome run(String... words) {
        return type("", words);
    }

    public Outcome type(String stdin, String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(stdin.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                folder,
                environment,
                terminal);
        int status = Grader.onOwnThread(() -> Main.run(List.of(words), console));
        return new Outcome(status, relative(out), relative(err));
    }

    private String relative(ByteArrayOutputStream text) {
        return text.toString(UTF_8)
                .replace(folder + File.separator, "")
                .replace(folder.toString().replace('\\', '/') + "/", "");
    }

    /** A zip of names and contents, in turn. The contents are text or bytes. */
    public static byte[] zip(Object... entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry((String) entries[i]));
                zip.write(entries[i + 1] instanceof byte[] raw ? raw : ((String) entries[i + 1]).getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
