package dev.gmp.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** The other tests mean something only if these checks can fail. */
class HarnessIT {
    @Test
    void aHangFailsWithTheVirtualThreadsStack() {
        Jvm hanging = Jvm.program(Hang.class).stock().limit(Duration.ofSeconds(3));
        assertThatThrownBy(hanging::run).hasMessageContainingAll("still running after 3 s", "waitForever");
    }

    @Test
    void aProgramFailsWhenTheAgentIsNotActive() throws Exception {
        Outcome outcome = Jvm.java(Verified.class.getName(), Carriers.GMP, Hang.class.getName())
                .libraries(Hang.class)
                .run();
        assertThat(outcome.assertExit(1).err()).contains("not on gmp-m-N");
    }

    static final class Hang {
        public static void main(String[] arguments) throws Exception {
            Executors.newVirtualThreadPerTaskExecutor()
                    .submit(Hang::waitForever)
                    .get();
        }

        private static Void waitForever() throws InterruptedException {
            new CountDownLatch(1).await();
            return null;
        }
    }
}
