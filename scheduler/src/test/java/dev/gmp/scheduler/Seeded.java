package dev.gmp.scheduler;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A property test, which is given each seed in turn. {@code -Dgmp.seeds=N} asks for more of them. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "seed {0}")
@MethodSource("dev.gmp.scheduler.Seeded$Seeds#all")
@interface Seeded {
    final class Seeds {
        private Seeds() {}

        static LongStream all() {
            return LongStream.range(0, Long.getLong("gmp.seeds", 12));
        }
    }
}
