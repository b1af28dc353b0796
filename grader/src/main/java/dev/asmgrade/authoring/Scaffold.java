package dev.asmgrade.authoring;

import dev.asmgrade.exercise.Exercise;
import java.nio.file.Path;
import java.util.List;

/** A small working exercise to start from. */
public final class Scaffold {
    private static final List<String> FILES =
            List.of(Exercise.FILE_NAME, "README.md", "starter/sum.s", "solution/sum.s", "mistakes/one-too-many.s");

    private Scaffold() {}

    public static void write(Path folder) {
        Bundle bundle = new Bundle();
        FILES.forEach(name -> bundle.add(name, Bundle.resource("new/" + name)));
        bundle.add(".exercise.schema.json", Bundle.resource("own/docs/exercise.schema.json"));
        bundle.writeFolder(folder);
    }
}
