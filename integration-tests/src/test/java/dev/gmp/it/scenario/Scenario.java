package dev.gmp.it.scenario;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that runs in a forked JVM and passes by returning. One that takes an enum runs once for each
 * constant.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scenario {
    /** The enum constants to run with; all of them when empty. */
    String[] with() default {};

    /** The time limit, past which the scenario counts as hung. */
    int seconds() default 20;
}
