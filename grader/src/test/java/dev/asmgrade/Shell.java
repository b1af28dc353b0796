package dev.asmgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Real processes, for the tests of what is installed. */
record Shell(Path folder, Map<String, String> environment) {
    /** Standard error comes with standard output. */
    record Outcome(int status, String out) {}

    Outcome run(String script) {
        try {
            Path log = Files.createTempFile("asmgrade", ".log");
            ProcessBuilder builder = new ProcessBuilder("bash", "-e", "-c", script)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("GITHUB_"));
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().putAll(environment);
            Process process = builder.start();
            process.getOutputStream().close();
            Outcome outcome = new Outcome(process.waitFor(), Files.readString(log));
            Files.delete(log);
            return outcome;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    String must(String script) {
        Outcome outcome = run(script);
        assertThat(outcome.status()).as(script + "\n" + outcome.out()).isZero();
        return outcome.out();
    }

    /** Unpacks a zip with its files' modes. */
    static void unzip(Path zip, Path into) throws IOException {
        try (ZipFile archive = ZipFile.builder().setPath(zip).get()) {
            for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
                if (!entry.isDirectory()) {
                    new Desk(into)
                            .write(
                                    entry.getName(),
                                    archive.getInputStream(entry).readAllBytes());
                    into.resolve(entry.getName()).toFile().setExecutable((entry.getUnixMode() & 0100) != 0);
                }
            }
        }
    }
}
