package dev.gmp.it.scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs scenarios one after another. Each one's output stands between a START line and a PASS or FAIL line. It stops at
 * the first failure, whose leftover threads would spoil the rest.
 */
final class ScenarioMain {
    private ScenarioMain() {}

    /** Takes how many scenarios to pass over, a pattern of their names, and the classes that hold them. */
    public static void main(String[] arguments) throws Exception {
        List<Case> cases = new ArrayList<>();
        for (String type : List.of(arguments).subList(2, arguments.length)) {
            Case.in(Class.forName(type), arguments[1]).forEach(cases::add);
        }
        for (Case scenario : cases.subList(Integer.parseInt(arguments[0]), cases.size())) {
            System.out.println("START " + scenario.name());
            long began = System.nanoTime();
            boolean passed = passes(scenario);
            long millis = NANOSECONDS.toMillis(System.nanoTime() - began);
            System.out.println((passed ? "PASS " : "FAIL ") + scenario.name() + " " + millis + " ms");
            if (!passed) {
                System.exit(1);
            }
        }
        System.exit(0);
    }

    private static boolean passes(Case scenario) throws Exception {
        Thread runner = Worker.platform(scenario::run).thread();
        boolean ended = runner.join(Duration.ofSeconds(scenario.seconds()));
        List<Throwable> failures = Worker.takeUnobservedFailures();
        failures.stream().limit(3).forEach(failure -> failure.printStackTrace(System.out));
        if (!ended) {
            AssertionError hang = new AssertionError("hung for " + scenario.seconds() + " s");
            hang.setStackTrace(runner.getStackTrace());
            hang.printStackTrace(System.out);
            Threads.printDump();
        }
        return ended && failures.isEmpty();
    }
}
