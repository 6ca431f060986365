package dev.gmp.linux;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimerAlarmTest {
    private final TimerAlarm alarm = new TimerAlarm();

    TimerAlarmTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, 0, 300_000, 20_000_000})
    void ringsAfterItsDelay(long nanos) {
        long began = System.nanoTime();
        alarm.set(nanos);
        alarm.await();
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(nanos);
    }

    @Test
    void isMovedWithoutWakingTheSleeper() throws Exception {
        alarm.set(Long.MAX_VALUE);
        Call<?> sleeper = Call.of(alarm::await).assertBlocks();
        alarm.set(TimeUnit.HOURS.toNanos(1));
        sleeper.assertBlocks();
        alarm.set(1);
        sleeper.get();
    }

    @Test
    void aNewTimeReplacesOneThatHasPassedUnheard() throws Exception {
        alarm.set(1);
        Thread.sleep(2);
        alarm.set(TimeUnit.HOURS.toNanos(1));
        Call<?> sleeper = Call.of(alarm::await).assertBlocks();
        alarm.set(1);
        sleeper.get();
    }
}
