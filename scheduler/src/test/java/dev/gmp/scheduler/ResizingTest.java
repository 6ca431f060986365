package dev.gmp.scheduler;

import static dev.gmp.scheduler.Testbed.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The number of Ps bounds the Gs that run at once, also as it changes. */
class ResizingTest {
    private final Testbed bed = new Testbed();
    private final Gate gate = new Gate();

    @Test
    void newProcessorsTakeUpWaitingGs() {
        bed.start(1);
        List<Job> jobs = bed.submit(Job.many(70, job -> gate.pass()));
        gate.awaitArrivals(1);
        bed.scheduler.setProcs(70);
        gate.awaitArrivals(70);
        gate.open();
        bed.awaitEnd(jobs);
    }

    @Test
    void removedProcessorsRunNoMoreGs() {
        bed.start(8);
        bed.awaitEnd(bed.submit(Job.many(100, job -> {})));
        bed.scheduler.setProcs(2);
        bed.awaitIdle();
        Set<Integer> used = ConcurrentHashMap.newKeySet();
        bed.awaitEnd(bed.submit(Job.many(100, job -> {
            used.add(job.machine().processorId());
            LockSupport.parkNanos(100 * Clock.MICROSECOND);
        })));
        assertThat(used).isSubsetOf(0, 1);
    }

    @Test
    void theNumberFollowsTheCpuLimitUntilItIsSet() {
        bed.followCpuLimit = true;
        bed.cpuLimit = 3;
        bed.start(1);
        bed.begin(job -> gate.pass());
        until("the limit is followed", () -> bed.scheduler.procs() == 3);
        bed.scheduler.setProcs(2);
        bed.scheduler.followCpuLimit();
        assertThat(bed.scheduler.procs()).isEqualTo(2);
        gate.open();
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, 0, 5})
    void aNumberOutOfRangeChangesNothing(int procs) {
        bed.maxMachines = 4;
        bed.start(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bed.scheduler.setProcs(procs))
                .withMessageContainingAll("1 to 4", String.valueOf(procs));
        assertThat(bed.scheduler.procs()).isEqualTo(2);
    }
}
