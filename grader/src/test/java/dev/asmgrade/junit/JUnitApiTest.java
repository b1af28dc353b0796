package dev.asmgrade.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asmgrade.Desk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.opentest4j.AssertionFailedError;

class JUnitApiTest {
    private static final String PROTOTYPE = "long twice(long n);";
    private static final String CLASS_FOLDER = "target/junit-api-class";

    @Test
    void aFailureCarriesTheFeedbackAndBothValues() {
        Run run = Listing.ofText(Desk.HALF_RIGHT).declare(PROTOTYPE).call("twice", 4);
        assertThatThrownBy(() -> Asmgrade.assertThat(run).returns(8))
                .isInstanceOfSatisfying(AssertionFailedError.class, failure -> {
                    assertThat(failure).hasMessageContainingAll("listing.s:2: error[mismatch]", "twice(n = 4)");
                    assertThat(failure.getExpected().getValue()).isEqualTo("8 (0x8)");
                    assertThat(failure.getActual().getValue()).isEqualTo("42 (0x2a)");
                });
    }

    @Test
    void aNameMeansTheSameAllAlongAChain() {
        Run run = Listing.ofText(".globl f\nf: pushq %rdi; call strdup; popq %rdx; ret\n")
                .declare("char *f(const char *s);")
                .call("f", "hi");
        RunAssert chain = Asmgrade.assertThat(run)
                .calls("strdup(\"hi\") -> $p")
                .returns(Asmgrade.yaml("$p"))
                .hasMemory("$p", "hi")
                .allocates(1)
                .frees(0);
        assertThatThrownBy(() -> chain.hasRegister("rdx", "$p")).isInstanceOf(AssertionFailedError.class);
    }

    @Test
    void aProgramIsGivenInputAndJudgedByItsOutput() {
        Run run = Listing.ofText(
                        "global main\nextern getchar, putchar\nmain: call getchar\npush eax\ncall putchar\npop eax\nret\n")
                .with("arch", "i386")
                .program()
                .given("stdin", "A");
        RunAssert chain = Asmgrade.assertThat(run).exitsWith(65).prints("A").leavesBlocks();
        assertThatThrownBy(() -> chain.prints("B")).hasMessageContaining("the output is wrong");
    }

    @Test
    void neitherOurGapNorABadTestIsAFailure() {
        Listing avx = Listing.ofText(".globl twice\ntwice: vzeroupper\n").declare(PROTOTYPE);
        assertThatThrownBy(() -> Asmgrade.assertThat(avx.call("twice", 1)).runsCleanly())
                .isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> Asmgrade.assertThat(avx.call("twice", 1, 2)).runsCleanly())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("takes 1 argument");
    }

    @Test
    void eachCaseIsATest(@TempDir Path folder) throws Throwable {
        new Desk(folder).write("exercise.yaml", Desk.TWICE).write("mine.s", Desk.HALF_RIGHT);
        List<DynamicTest> tests = Asmgrade.tests(
                        folder.toString(), folder.resolve("mine.s").toString())
                .toList();
        assertThat(tests).map(DynamicTest::getDisplayName).containsExactly("positive", "negative");
        tests.get(0).getExecutable().execute();
        assertThatThrownBy(tests.get(1).getExecutable()::execute).isInstanceOf(AssertionFailedError.class);
    }

    /** Only the test below runs this, since it is meant to break. */
    @EnabledIf("isAskedFor")
    @GradesClass(
            name = "twice",
            listing = "twice.s",
            submissions = CLASS_FOLDER + "/class",
            roster = CLASS_FOLDER + "/roster.csv",
            out = CLASS_FOLDER + "/java")
    static class TeachersCases {
        static boolean isAskedFor(ExtensionContext context) {
            return context.getConfigurationParameter("asked").isPresent();
        }

        @Graded
        void negative(Listing listing) {
            Asmgrade.assertThat(listing.declare(PROTOTYPE).call("twice", -4)).returns(-8);
        }

        @Graded
        void positive(Listing listing) {
            Asmgrade.assertThat(listing.declare(PROTOTYPE).call("twice", 21)).returns(42);
        }
    }

    @Test
    void theExtensionWritesTheGradebookOfGrade() throws IOException {
        FileUtils.deleteDirectory(new File(CLASS_FOLDER));
        Desk desk = new Desk(Path.of(CLASS_FOLDER).toAbsolutePath())
                .write("twice/exercise.yaml", Desk.TWICE)
                .write("roster.csv", "student\nada\nbo\ncy\ndi\n")
                .write("class/ada/twice.s", Desk.RIGHT)
                .write("class/bo/twice.s", Desk.HALF_RIGHT)
                .write("class/cy/twice.s", ".globl twice\ntwice: vzeroupper\n");
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(TeachersCases.class))
                                .configurationParameter("asked", "yes")
                                .build(),
                        listener);
        desk.run("grade", "class", "--exercises", "twice", "--roster", "roster.csv", "--out", "yaml");

        assertThat(listener.getSummary().getFailures()).isEmpty();
        assertThat(desk.rows("java/gradebook.csv", "total", "status"))
                .containsExactly("2|passed", "1|failed", "|review", "0|missing");
        assertThat(desk.read("java/gradebook.csv")).isEqualTo(desk.read("yaml/gradebook.csv"));
        assertThat(desk.rows("java/details.csv", "student", "case", "status", "kind", "line"))
                .containsExactlyInAnyOrderElementsOf(
                        desk.rows("yaml/details.csv", "student", "case", "status", "kind", "line"));
        assertThat(desk.tree("java").keySet()).isEqualTo(desk.tree("yaml").keySet());
    }
}
