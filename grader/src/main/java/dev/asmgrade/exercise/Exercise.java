package dev.asmgrade.exercise;

import dev.asmgrade.abi.Declarations;
import dev.asmgrade.source.Arch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** An exercise. */
public record Exercise(String name, String listing, Declarations declarations, List<Case> cases) {
    public record Case(String name, String call, long returns) {}

    public static Exercise read(Path folder) throws IOException {
        Node root = new Compose(LoadSettings.builder().build())
                .composeString(Files.readString(folder.resolve("exercise.yaml")))
                .orElseThrow();
        List<Case> cases = ((SequenceNode) get(root, "cases"))
                .getValue().stream()
                        .map(node -> new Case(
                                text(node, "name"),
                                text(node, "call"),
                                Long.decode(text(get(node, "expect"), "returns"))))
                        .toList();
        return new Exercise(
                folder.getFileName().toString(),
                text(root, "listing"),
                Declarations.parse(text(root, "declare"), Arch.X86_64),
                cases);
    }

    private static String text(Node map, String key) {
        return ((ScalarNode) get(map, key)).getValue();
    }

    private static Node get(Node map, String key) {
        return ((MappingNode) map)
                .getValue().stream()
                        .filter(entry ->
                                ((ScalarNode) entry.getKeyNode()).getValue().equals(key))
                        .findFirst()
                        .orElseThrow()
                        .getValueNode();
    }
}
