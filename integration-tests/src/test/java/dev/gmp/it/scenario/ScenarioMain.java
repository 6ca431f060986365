package dev.gmp.it.scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.sun.management.HotSpotDiagnosticMXBean.ThreadDumpFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs scenarios one after another. Each one's output stands between a START line and a PASS or FAIL line. It stops at
 * the first failure, whose leftover threads would spoil the rest.
 */
final class ScenarioMain {
    private static final int DUMP_LINES = 1000;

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
        boolean ended = Worker.platform(scenario::run).thread().join(Duration.ofSeconds(scenario.seconds()));
        List<Throwable> failures = Worker.takeUnobservedFailures();
        failures.stream().limit(3).forEach(failure -> failure.printStackTrace(System.out));
        if (!ended) {
            System.out.println("Hung for " + scenario.seconds() + " s");
            Threads.dump(ThreadDumpFormat.TEXT_PLAIN).lines().limit(DUMP_LINES).forEach(System.out::println);
        }
        return ended && failures.isEmpty();
    }
}
