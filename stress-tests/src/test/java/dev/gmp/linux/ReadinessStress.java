package dev.gmp.linux;

import static dev.gmp.linux.Encounter.WAITS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** No edge is lost between a failed system call and the park. */
public final class ReadinessStress {
    private ReadinessStress() {}

    /** Two edges come in a row, so that the reader also clears a stale one as the real one arrives. */
    @JCStressTest
    @State
    @Outcome(id = "returns", expect = ACCEPTABLE)
    public static class EdgeAgainstPark {
        private final Encounter encounter = new Encounter();
        private volatile boolean arrived;

        @Actor
        public void reader() {
            encounter.read(() -> arrived, () -> WAITS.await(encounter.fd, encounter, false, 0, () -> true));
        }

        @Actor
        public void poller(L_Result result) {
            result.r1 = encounter.wake(() -> {
                encounter.readable.signal();
                arrived = true;
                encounter.readable.signal();
            });
        }
    }

    /** A reader skips the read that would fail, because the last one came up short. */
    @JCStressTest
    @State
    @Outcome(id = "returns", expect = ACCEPTABLE)
    public static class EdgeAgainstShortRead {
        private final Encounter encounter = new Encounter();
        private volatile boolean arrived;

        @Actor
        public void reader() {
            encounter.read(() -> arrived, () -> {
                WAITS.drained(encounter.fd, encounter);
                WAITS.awaitIfDrained(encounter.fd, encounter, 0);
            });
        }

        @Actor
        public void poller(L_Result result) {
            result.r1 = encounter.wake(() -> {
                arrived = true;
                encounter.readable.signal();
            });
        }
    }

    /** The descriptor is closed as a reader begins its first wait, whose registration wipes out older edges. */
    @JCStressTest
    @State
    @Outcome(id = "returns", expect = ACCEPTABLE)
    public static class CloseAgainstPark {
        /** Never readable, so nothing but the closer ends a wait. */
        private static final int SILENT = Libc.eventfd(0, Libc.CLOEXEC);

        private final Encounter encounter = new Encounter(SILENT);
        private volatile boolean open = true;

        @Actor
        public void reader() {
            encounter.read(() -> !open, () -> WAITS.await(SILENT, null, false, 0, () -> open));
        }

        @Actor
        public void closer(L_Result result) {
            result.r1 = encounter.wake(() -> {
                open = false;
                WAITS.wake(SILENT, false);
            });
        }
    }
}
