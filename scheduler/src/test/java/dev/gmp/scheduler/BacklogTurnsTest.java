package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class BacklogTurnsTest {
    private static final long SLICE = 10 * Clock.MILLISECOND;

    private final Scheduler scheduler = new Scheduler(
            new Settings(1, false, 10, SLICE, true, false, OptionalLong.empty(), 4, Clock.SECOND),
            new Testbed(),
            new ParkingPoller(),
            new BlindKernel(),
            new ParkingAlarm());
    private final Machine machine = new Machine(scheduler, 0);
    private final BacklogTurns turns = new BacklogTurns();

    @Test
    void othersGetAsLongAsTheTurnTook() {
        assertPauseAfterATurnOf(3 * Clock.MILLISECOND, 3 * Clock.MILLISECOND);
    }

    @Test
    void anHourInWhichTheProcessorWasIdleCostsOneSlice() {
        assertPauseAfterATurnOf(3600 * Clock.SECOND, SLICE);
    }

    private void assertPauseAfterATurnOf(long turn, long pause) {
        Job.many(2, job -> {}).forEach(scheduler.backlog::addYielder);
        assertThat(turns.take(machine, 1, false)).isNotNull();
        assertThat(turns.take(machine, 1 + turn, false)).isNull();
        assertThat(turns.take(machine, turn + pause, false)).isNull();
        assertThat(turns.take(machine, 1 + turn + pause, false)).isNotNull();
    }
}
