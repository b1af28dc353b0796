package dev.asmgrade.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;

/** One case of a {@link GradesClass}. The method takes a {@link Listing}, and runs once for each student. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
public @interface Graded {
    /** The name in the reports; by default, the method's. */
    String name() default "";

    /** What passing earns. */
    double points() default 1;

    /** Whether students see only the name and the score. */
    boolean hidden() default false;
}
