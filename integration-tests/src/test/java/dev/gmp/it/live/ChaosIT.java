package dev.gmp.it.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import org.junit.jupiter.api.Test;

/** {@code -Dchaos.runs=100} measures the rates that the manual gives. */
class ChaosIT {
    private static final int RUNS = Integer.getInteger("chaos.runs", 5);

    @Test
    void chaosShowsAnOrderingBugThatAQuietRunHides() throws Exception {
        int quietFailures = 0;
        int chaosFailures = 0;
        for (int seed = 1; seed <= RUNS; seed++) {
            quietFailures += failures(run("procs=1"));
            Outcome perturbed = run("procs=1,chaos=" + seed);
            assertThat(perturbed.err().lines()).containsExactly("gmp: chaos=" + seed);
            chaosFailures += failures(perturbed);
        }
        System.out.printf("Of %d runs, %d failed without chaos and %d with it%n", RUNS, quietFailures, chaosFailures);
        assertThat(chaosFailures).isGreaterThan(RUNS / 2);
        // A busy machine can reorder several runs in a row.
        boolean hidden = quietFailures < RUNS;
        for (int more = 0; !hidden && more < 30; more++) {
            hidden = failures(run("procs=1")) == 0;
        }
        assertThat(hidden).as("a run without chaos passes").isTrue();
    }

    private static Outcome run(String options) throws Exception {
        return Jvm.program(OrderingBug.class).agent(options).run().assertSuccess();
    }

    private static int failures(Outcome outcome) {
        return outcome.out().equals("passed\n") ? 0 : 1;
    }
}
