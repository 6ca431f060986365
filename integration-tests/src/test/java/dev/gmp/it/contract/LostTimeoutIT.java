package dev.gmp.it.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gmp.it.Jvm;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** JDK-8373120 is too rare to wait for, so this takes the late carrier's step itself. */
class LostTimeoutIT {
    @Test
    void aWaitThatIsWronglyMarkedAsNotifiedStillTimesOut() throws Exception {
        assumeTrue(Runtime.version().feature() >= 25, "monitors pin on JDK 21");
        Jvm.program(Waiter.class)
                .flags("--add-opens=java.base/java.lang=ALL-UNNAMED")
                .limit(Duration.ofSeconds(20))
                .run()
                .assertSuccess();
    }

    static final class Waiter {
        private static final int BLOCKED = 13;
        private static final int TIMED_WAIT = 18;

        private Waiter() {}

        public static void main(String[] args) throws Exception {
            Class<?> type = Class.forName("java.lang.VirtualThread");
            VarHandle state =
                    MethodHandles.privateLookupIn(type, MethodHandles.lookup()).findVarHandle(type, "state", int.class);
            for (boolean marked = false; !marked; ) {
                Thread waiter = Thread.startVirtualThread(Waiter::waitBriefly);
                while (!marked && waiter.isAlive()) {
                    marked = state.compareAndSet(waiter, TIMED_WAIT, BLOCKED);
                }
                waiter.join();
            }
        }

        @SuppressWarnings("WaitNotInLoop") // only the timeout can end it
        private static synchronized void waitBriefly() {
            try {
                Waiter.class.wait(100);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
