package dev.gmp.it.scenario;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.sun.jna.Native;
import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.platform.commons.JUnitException;
import org.opentest4j.AssertionFailedError;

/** Runs a set of {@link Scenario}s in one forked JVM, and reports each as a test of its own. */
public final class Scenarios {
    private static final Duration ALLOWANCE = Duration.ofSeconds(90);

    /** After a failure the rest run in a new JVM. This bounds the time that a broken build takes. */
    private static final int MOST_FAILURES = 4;

    private final String pattern;
    private final List<Class<?>> types;
    private final String allowedLine;

    private Scenarios(String pattern, List<Class<?>> types, String allowedLine) {
        this.allowedLine = allowedLine;
        this.pattern = pattern;
        this.types = types;
    }

    public static Scenarios in(Class<?>... types) {
        return new Scenarios(".", List.of(types), "gmp: chaos");
    }

    /** Keeps those whose {@code Class.method:CONSTANT} holds a match of the regular expression. */
    public Scenarios named(String regex) {
        return new Scenarios(regex, types, allowedLine);
    }

    /** Allows lines on stderr that start with this text, in place of the line with the chaos seed. */
    public Scenarios allowing(String lineStart) {
        return new Scenarios(pattern, types, lineStart);
    }

    /** Runs them under the agent with these options. */
    public Stream<DynamicTest> under(String options) throws IOException, InterruptedException {
        return run(jvm -> jvm.agent(options));
    }

    /**
     * Runs them without the agent, which checks the scenarios themselves. One may be tried twice, because of the JDK's
     * own rare hangs.
     */
    public Stream<DynamicTest> onStock(String... flags) throws IOException, InterruptedException {
        return run(jvm -> jvm.stock().flags(flags), 1);
    }

    /** Runs them in a JVM that {@code setup} describes. Nothing but the chaos seed may appear on its stderr. */
    public Stream<DynamicTest> run(UnaryOperator<Jvm> setup) throws IOException, InterruptedException {
        return run(setup, 0);
    }

    private Stream<DynamicTest> run(UnaryOperator<Jvm> setup, int retries) throws IOException, InterruptedException {
        List<Case> cases =
                types.stream().flatMap(type -> Case.in(type, pattern)).toList();
        assertTrue(!cases.isEmpty(), "no scenario matches " + pattern);
        List<DynamicTest> tests = new ArrayList<>();
        int next = 0;
        for (int forks = 0; next < cases.size() && forks < MOST_FAILURES; forks++) {
            Outcome outcome = setup.apply(jvm(cases, next)).run();
            boolean passed = true;
            while (passed && next < cases.size()) {
                String name = cases.get(next).name();
                passed = outcome.out().contains("PASS " + name + " ");
                if (passed || forks >= retries) {
                    tests.add(dynamicTest(name, passed ? () -> {} : () -> fail(report(name, outcome))));
                    next++;
                } else {
                    System.out.println("Trying again: " + report(name, outcome));
                }
            }
            if (passed) {
                tests.add(dynamicTest("exits cleanly, with nothing on stderr", () -> assertClean(outcome)));
            }
        }
        return tests.stream();
    }

    private Jvm jvm(List<Case> cases, int first) {
        String[] arguments = Stream.concat(
                        Stream.of("" + first, pattern), types.stream().map(Class::getName))
                .toArray(String[]::new);
        int longest = cases.stream().mapToInt(Case::seconds).max().orElseThrow();
        return Jvm.program(ScenarioMain.class, arguments)
                .libraries(Assertions.class, AssertionFailedError.class, JUnitException.class, Native.class)
                .flags("--enable-native-access=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED")
                .flags("-D" + Stress.PROPERTY + "=" + Stress.DURATION.toMillis())
                .limit(ALLOWANCE.plusSeconds(longest).plus(Stress.DURATION.multipliedBy(cases.size())));
    }

    private void assertClean(Outcome outcome) {
        Stream<String> lines = outcome.assertSuccess().err().lines();
        assertTrue(lines.allMatch(line -> line.startsWith(allowedLine)), outcome::toString);
    }

    private static String report(String name, Outcome outcome) {
        String own = outcome.out().substring(Math.max(0, outcome.out().lastIndexOf("START " + name)));
        return name + " failed in " + new Outcome(outcome.command(), outcome.exitCode(), own, outcome.err());
    }
}
