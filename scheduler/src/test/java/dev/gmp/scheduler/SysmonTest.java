package dev.gmp.scheduler;

import static dev.gmp.scheduler.Testbed.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.scheduler.Snapshot.MachineState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A G that holds the only P does not keep others from running, and sysmon rests when no G does. */
class SysmonTest {
    private final Testbed bed = new Testbed();
    private final Gate gate = new Gate();

    @Test
    void aGThatGivesNoticeOfBlockingHandsOffItsProcessor() {
        bed.start(1);
        Job child = new Job();
        Job blocker = bed.begin(job -> {
            job.spawn(child);
            job.blockWithNotice(gate::pass);
        });
        bed.awaitEnd(child);
        assertOthersRunBeside(blocker, MachineState.BLOCKED, Counter.HAND_OFFS);
    }

    @Test
    void aGThatComputesLosesItsProcessorAfterItsSlice() {
        bed.sliceNanos = 2 * Clock.MILLISECOND;
        bed.start(1);
        // To the blind kernel, every thread seems to compute.
        assertOthersRunBeside(bed.begin(job -> gate.pass()), MachineState.HOG, Counter.PREEMPTIONS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGThatBlocksWithoutNoticeLosesItsProcessor(boolean preempt) {
        bed.preempt = preempt;
        bed.kernel = new JavaKernel();
        bed.start(1);
        assertOthersRunBeside(bed.begin(job -> gate.pass()), MachineState.BLOCKED, Counter.RETAKES);
    }

    @Test
    void withoutPreemptionAGThatComputesKeepsItsProcessor() {
        bed.preempt = false;
        bed.sliceNanos = Clock.MILLISECOND;
        bed.start(1);
        bed.begin(job -> gate.pass());
        Job other = bed.submit(new Job());
        int ticks = bed.sysmonTicks.get();
        until("sysmon has looked often", () -> bed.sysmonTicks.get() > ticks + 50);
        assertThat(other.runs()).isZero();
        gate.open();
        bed.awaitEnd(other);
    }

    @Test
    void aGThatIsBackFromBlockingTakesAnIdleProcessor() {
        bed.start(1);
        Gate afterwards = new Gate();
        Job blocker = bed.begin(job -> {
            job.blockWithNotice(gate::pass);
            afterwards.pass();
        });
        gate.awaitArrivals(1);
        awaitQuiet();
        gate.open();
        afterwards.awaitArrivals(1);
        assertThat(blocker.machine().processorId()).isZero();
        afterwards.open();
    }

    @Test
    void aGThatBlocksAgainAndAgainStopsTakingAProcessorInBetween() {
        bed.start(1);
        int calls = 20_000;
        bed.awaitEnd(bed.submit(new Job(job -> {
            for (int i = 0; i < calls; i++) {
                job.blockWithNotice(() -> {});
            }
        })));
        assertThat(bed.count(Counter.HAND_OFFS)).isBetween(1L, calls / 10L);
    }

    @Test
    void aGThatComesBackFromALongBlockWithoutAProcessorIsWatchedAgain() {
        bed.start(1);
        Gate afterwards = new Gate();
        Job blocker = bed.begin(job -> {
            job.blockWithNotice(gate::pass);
            afterwards.pass();
        });
        until("sysmon stops watching it", () -> blocker.machine().detachment.forgotten);
        bed.begin(job -> afterwards.pass());
        long opened = Clock.now();
        gate.open();
        until("sysmon watches it again", () -> !blocker.machine().detachment.forgotten);
        assertThat(Clock.now() - opened)
                .as("before sysmon would look by itself")
                .isLessThan(Sysmon.LONGEST_SLEEP / 2);
        afterwards.open();
    }

    @Test
    void aHogThatYieldsAndThenBlocksGivesBackTheProcessorThatItGets() {
        bed.sliceNanos = 2 * Clock.MILLISECOND;
        bed.start(1);
        Job hog = bed.begin(job -> {
            if (job.runs() == 1) {
                gate.pass();
                job.thenYield();
            } else {
                job.blockWithNotice(() -> {});
            }
        });
        until("the hog loses its P", () -> bed.count(Counter.PREEMPTIONS) > 0);
        awaitWatcher();
        gate.open();
        bed.awaitEnd(hog);
        bed.awaitEnd(bed.submit(new Job()));
        bed.awaitIdle();
    }

    @Test
    void sysmonStopsTickingWhenIdleThoughATimerIsPending() {
        bed.start(1);
        bed.begin(job -> {
            gate.pass();
            job.thenSleep(3600 * Clock.SECOND);
        });
        int ticks = bed.sysmonTicks.get();
        until("sysmon ticks while a P is held", () -> bed.sysmonTicks.get() > ticks + 10);
        gate.open();
        awaitQuiet();
        assertThat(bed.scheduler.snapshot().timers()).isOne();
    }

    @Test
    void aDormantSysmonComesBackForTheNextHog() {
        bed.sliceNanos = 2 * Clock.MILLISECOND;
        bed.start(1);
        awaitQuiet();
        assertOthersRunBeside(bed.begin(job -> gate.pass()), MachineState.HOG, Counter.PREEMPTIONS);
        awaitQuiet();
    }

    @Test
    void aLoneGBesideAWatcherLeavesSysmonAtRestUntilItQueuesAnother() {
        startWithTwoSleepingMachines();
        Gate afterwards = new Gate();
        Job lone = bed.begin(job -> {
            gate.pass();
            job.spawn(new Job());
            afterwards.pass();
        });
        assertThat(lone.machine().unsupervised).isTrue();
        int alarms = bed.shortAlarms.get();
        gate.open();
        afterwards.awaitArrivals(1);
        assertThat(lone.machine().unsupervised).isFalse();
        until("sysmon's alarm is set", () -> bed.shortAlarms.get() > alarms);
        afterwards.open();
    }

    @Test
    void whoeverTakesTheLastProcessorCallsSysmon() {
        startWithTwoSleepingMachines();
        bed.begin(job -> gate.pass());
        assertThat(bed.begin(job -> gate.pass()).machine().unsupervised).isFalse();
        gate.open();
    }

    private void startWithTwoSleepingMachines() {
        bed.retireNanos = 3600 * Clock.SECOND;
        bed.start(2);
        Gate both = new Gate();
        bed.begin(job -> both.pass());
        bed.begin(job -> both.pass());
        both.open();
        awaitQuiet();
    }

    /** Waits until another M has taken over from one that has lost the P, and has found nothing to do. */
    private void awaitWatcher() {
        until("an M watches", () -> bed.scheduler.idling.isWatched() && bed.scheduler.processors.anyIdle());
    }

    /** Waits for a spell in which sysmon does not tick and no M is woken. */
    private void awaitQuiet() {
        until("nothing stirs", () -> {
            long before = bed.sysmonTicks.get() + bed.count(Counter.WAKE_UPS);
            Thread.sleep(300);
            return bed.sysmonTicks.get() + bed.count(Counter.WAKE_UPS) == before
                    && bed.scheduler.snapshot().idleProcessors() == bed.scheduler.procs();
        });
    }

    private void assertOthersRunBeside(Job holder, MachineState state, Counter counter) {
        gate.awaitArrivals(1);
        bed.awaitEnd(bed.submit(Job.many(10, job -> {})));
        assertThat(bed.count(counter)).isPositive();
        assertThat(bed.scheduler.snapshot().machines())
                .filteredOn(machine -> machine.task() == holder.id())
                .singleElement()
                .returns(state, Snapshot.MachineView::state)
                .returns(-1, Snapshot.MachineView::processor);
        gate.open();
        bed.awaitEnd(holder);
        bed.awaitIdle();
    }
}
