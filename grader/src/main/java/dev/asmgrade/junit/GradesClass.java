package dev.asmgrade.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs this class's {@link Graded} methods on each submission, and writes the gradebooks of {@code asmgrade grade}.
 * A student's failure shows as a skipped test with its feedback, so the build fails only on a fault of the tests.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(ClassGrading.class)
public @interface GradesClass {
    /** The column in the gradebook. */
    String name();

    /** What each student hands in. */
    String[] listing();

    /** A folder or a zip, in any layout that {@code asmgrade grade} takes. */
    String submissions();

    /** The class list, if there is one. */
    String roster() default "";

    /** Where the gradebooks go. An {@code overrides.csv} there is applied. */
    String out() default "target/results";
}
