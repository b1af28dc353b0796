package dev.asmgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.asmgrade.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    /** The rows of the table of packages in docs/architecture.md. */
    static Stream<Arguments> layers() throws IOException {
        return Pattern.compile("(?m)^\\| `(\\w+)` \\|.*\\|(.*)\\|$")
                .matcher(Files.readString(Path.of("../docs/architecture.md")))
                .results()
                .map(row -> Arguments.of(row.group(1), row.group(2)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("layers")
    void eachPackageUsesOnlyWhatTheManualAllows(String layer, String allowed) throws IOException {
        String[] forbidden = layers().map(row -> (String) row.get()[0])
                .filter(other -> !other.equals(layer) && !allowed.contains("`" + other + "`"))
                .filter(other -> !allowed.contains("all above") || other.equals("junit") || other.equals("cli"))
                .map(other -> "dev.asmgrade." + other + "..")
                .toArray(String[]::new);
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAPackage("dev.asmgrade." + layer + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(PRODUCT);
    }

    @Test
    void theManualListsEveryPackage() throws IOException {
        assertThat(PRODUCT.stream()
                        .map(type -> type.getPackageName().split("\\.", -1)[2])
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        layers().map(row -> (String) row.get()[0]).toList());
    }

    @Test
    void thereAreNoCycles() {
        SlicesRuleDefinition.slices()
                .matching("dev.asmgrade.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @ParameterizedTest(name = "only {1} uses {0}")
    @CsvSource({
        "com.github.icedland, x86",
        "org.objectweb.asm, cpu",
        "org.apache.commons.cli, cli",
        "org.junit, junit",
        "org.assertj, junit"
    })
    void aLibraryStaysBehindOnePackage(String library, String user) {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("dev.asmgrade." + user + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(PRODUCT);
    }

    @Test
    void staticFieldsAreFinal() {
        ArchRuleDefinition.fields().that().areStatic().should().beFinal().check(PRODUCT);
    }
}
