package dev.gmp.scheduler;

import static dev.gmp.scheduler.Testbed.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each submission leads to one run, wherever the G is moved meanwhile. */
class ExactlyOnceTest {
    private final Testbed bed = new Testbed();
    private final Gate gate = new Gate();

    @Test
    void whenTheRingOverflows() {
        bed.start(1);
        List<Job> children = Job.many(3000, job -> {});
        bed.begin(job -> {
            children.forEach(job::spawn);
            gate.pass();
        });
        gate.awaitArrivals(1);
        assertThat(bed.scheduler.snapshot().globalQueue()).isGreaterThan(children.size() - 10);
        gate.open();
        assertEachRanOnce(children);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void whenTheRingAndRunnextOfABusyProcessorAreStolen(int count) {
        bed.start(2);
        List<Job> children = Job.many(count, job -> {});
        Job parent = bed.begin(job -> {
            children.forEach(job::spawn);
            gate.pass();
        });
        bed.awaitEnd(children);
        assertThat(bed.count(Counter.STEALS)).isGreaterThanOrEqualTo(count);
        assertThat(children).noneMatch(child -> child.machine() == parent.machine());
        gate.open();
        assertEachRanOnce(children);
    }

    @Test
    void whenAProcessorIsRemovedWithGsAndTimersOnIt() {
        bed.start(4);
        List<Job> children = Job.many(12, job -> {});
        Queue<Job> unborn = new ConcurrentLinkedQueue<>(children);
        List<Job> parents = bed.submit(Job.many(4, job -> {
            if (job.runs() == 1) {
                gate.pass();
                for (int i = 0; i < 3; i++) {
                    job.spawn(unborn.remove());
                }
                job.thenSleep(5 * Clock.MILLISECOND);
            }
        }));
        gate.awaitArrivals(4);
        bed.scheduler.setProcs(1);
        gate.open();
        bed.awaitEnd(parents);
        assertEachRanOnce(children);
        assertThat(parents).allMatch(parent -> parent.runs() == 2);
    }

    @Test
    void whenTheGBeforeItThrows() {
        bed.maxMachines = 1;
        bed.start(1);
        bed.begin(job -> {
            throw new StackOverflowError();
        });
        assertEachRanOnce(List.of(bed.submit(new Job())));
    }

    /** Each wake-up here comes just as the M goes to sleep. */
    @Test
    void whenGsComeOneAtATimeFromOutside() {
        bed.start(2);
        Semaphore done = new Semaphore(0);
        List<Job> jobs = Job.many(1000, job -> done.release());
        for (Job job : jobs) {
            bed.submit(job);
            done.acquireUninterruptibly();
        }
        assertEachRanOnce(jobs);
    }

    /** Gs spawn, yield, sleep and block, lose their Ps after 100 µs, and the number of Ps keeps changing. */
    @Seeded
    void underEverythingAtOnce(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        bed.sliceNanos = 100 * Clock.MICROSECOND;
        bed.retireNanos = seed % 2 == 0 ? Clock.MILLISECOND : Clock.SECOND;
        bed.chaosSeed = seed % 3 == 0 ? OptionalLong.of(seed) : OptionalLong.empty();
        bed.kernel = seed % 4 == 1 ? new JavaKernel() : new BlindKernel();
        bed.start(random.nextInt(1, 9));
        Forest forest = new Forest(1500, random.split());

        bed.submit(forest.roots());
        until("every G ends", () -> {
            bed.scheduler.setProcs(random.nextInt(1, 9));
            return forest.jobs().stream().allMatch(Job::hasEnded);
        });

        bed.awaitIdle();
        assertThat(forest.faults()).isEmpty();
        assertThat(forest.jobs().stream().mapToLong(Job::runs).sum()).isEqualTo(forest.plannedRuns());
        assertThat(bed.scheduler.snapshot().liveTasks()).isZero();
        until("no M is counted as being without a P", () -> !bed.scheduler.detachments.any());
    }

    private void assertEachRanOnce(List<Job> jobs) {
        bed.awaitEnd(jobs);
        bed.awaitIdle();
        assertThat(jobs).allMatch(job -> job.runs() == 1);
    }
}
