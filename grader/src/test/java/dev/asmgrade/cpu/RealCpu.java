package dev.asmgrade.cpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.source.Arch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The host's own CPU, behind a small C program. */
final class RealCpu implements AutoCloseable {
    private final Process process;

    RealCpu(Arch arch, Path folder) throws IOException, InterruptedException {
        Path source = folder.resolve("oracle.c");
        try (InputStream in = requireNonNull(RealCpu.class.getResourceAsStream("oracle.c"))) {
            Files.copy(in, source);
        }
        String program = folder.resolve("oracle").toString();
        Process compiler = new ProcessBuilder(
                        "gcc", "-m" + arch.bits(), "-fPIE", "-pie", source.toString(), "-o", program)
                .redirectErrorStream(true)
                .start();
        String messages = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(messages).isZero();
        process = new ProcessBuilder(program).start();
    }

    /** So few states that they fit in the pipes. */
    List<State> after(List<State> states) throws IOException {
        for (State state : states) {
            process.getOutputStream().write(state.bytes().array());
        }
        process.getOutputStream().flush();
        List<State> answers = new ArrayList<>();
        while (answers.size() < states.size()) {
            byte[] answer = process.getInputStream().readNBytes(State.SIZE);
            assertThat(answer).as("the oracle's answer").hasSize(State.SIZE);
            answers.add(State.of(answer));
        }
        return answers;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
