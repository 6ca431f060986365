package dev.gmp.scheduler;

import static dev.gmp.scheduler.Testbed.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When Ms start and end, and how many there are. */
class MachinesTest {
    private final Testbed bed = new Testbed();
    private final Gate gate = new Gate();

    @Test
    void startOnDemandUntilEachProcessorHasOne() {
        bed.start(32);
        bed.awaitEnd(bed.submit(new Job()));
        bed.awaitIdle();
        assertThat(bed.liveMachines()).isLessThan(16);

        List<Job> jobs = bed.submit(Job.many(40, job -> gate.pass()));
        gate.awaitArrivals(32);
        until("the rest are queued", () -> bed.scheduler.snapshot().queued() == 8);
        assertThat(gate.arrivals()).isEqualTo(32);
        gate.open();
        bed.awaitEnd(jobs);
    }

    @Test
    void retireAfterIdlingAndStartAgain() {
        bed.retireNanos = 20 * Clock.MILLISECOND;
        bed.start(2);
        for (Gate burst : List.of(new Gate(), new Gate())) {
            List<Job> jobs = bed.submit(Job.many(10, job -> job.blockWithNotice(burst::pass)));
            burst.awaitArrivals(10);
            assertThat(bed.liveMachines()).isGreaterThanOrEqualTo(10);
            burst.open();
            bed.awaitEnd(jobs);
            until("only the watcher is left", () -> bed.liveMachines() == 1);
        }
        assertThat(bed.count(Counter.RUNS)).as("runs on Ms that have ended").isEqualTo(20);
    }

    @Test
    void neverExceedTheLimit() throws InterruptedException {
        bed.maxMachines = 4;
        bed.sliceNanos = Clock.MILLISECOND;
        bed.start(2);
        List<Job> jobs = bed.submit(Job.many(20, job -> job.blockWithNotice(gate::pass)));
        gate.awaitArrivals(4);
        Thread.sleep(100);
        assertThat(gate.arrivals()).isEqualTo(4);
        assertThat(bed.machines).hasSize(4);
        gate.open();
        bed.awaitEnd(jobs);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void endWithAGThatEndsLockedAndAreReplaced(int maxMachines) {
        bed.maxMachines = maxMachines;
        bed.start(1);
        List<Job> jobs = bed.submit(Job.many(20, job -> job.machine().lock()));
        bed.awaitEnd(jobs);
        assertThat(jobs).extracting(Job::machine).doesNotHaveDuplicates();
        until("their Ms end", () -> jobs.stream().noneMatch(job -> job.machine().isAlive()));
    }

    @Test
    void areAskedForAgainAfterTheSystemRefusedOne() {
        bed.outOfThreads = true;
        bed.start(1);
        Job job = bed.submit(new Job());
        until("a thread is refused", bed.scheduler.starter::isOutOfThreads);
        bed.outOfThreads = false;
        bed.awaitEnd(job);
    }

    @Test
    void outliveAnInterrupt() {
        bed.maxMachines = 1;
        bed.start(1);
        bed.awaitEnd(bed.submit(new Job(job -> job.machine().interrupt())));
        Machine machine = bed.machines.element();
        until("the M sleeps", () -> !machine.isInterrupted() && machine.getState() == Thread.State.TIMED_WAITING);
        bed.awaitEnd(bed.submit(new Job()));
    }
}
