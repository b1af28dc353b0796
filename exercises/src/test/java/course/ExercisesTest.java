package course;

import dev.asmgrade.junit.Asmgrade;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ExercisesTest {
    /** Grades every solution, starter and mistake. */
    @TestFactory
    Stream<DynamicTest> everyExerciseIsSound() {
        return Asmgrade.verify(".");
    }

    /** One listing, with a test for each case. */
    @TestFactory
    Stream<DynamicTest> newPoint() {
        return Asmgrade.tests("new-point", "new-point/solution/point.s");
    }
}
