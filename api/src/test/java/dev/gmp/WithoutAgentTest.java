package dev.gmp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WithoutAgentTest {
    @Test
    void isNotActiveButYields() {
        assertThat(Gmp.isActive()).isFalse();
        assertThatCode(() -> onVirtualThread(Gmp::gosched)).doesNotThrowAnyException();
    }

    @Test
    void whatCannotBeHonouredSaysThatTheAgentIsMissing() {
        List<Runnable> calls =
                List.of(Gmp::procs, () -> Gmp.setProcs(2), Gmp::virtualThreadCount, Gmp::statistics, Gmp::lockOsThread);
        for (Runnable call : calls) {
            assertThatThrownBy(() -> onVirtualThread(call))
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("missing", "-javaagent:gmp-agent.jar");
        }
    }

    @Test
    void aBadArgumentIsNamedFirst() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Gmp.setProcs(0))
                .withMessage("procs must be at least 1, not 0");
    }

    @Test
    void aPlatformThreadAlreadyOwnsItsOsThread() {
        assertThatCode(() -> Gmp.lockOsThread().close()).doesNotThrowAnyException();
    }

    @Test
    void onlyItsOwnerClosesALockAndOnlyOnce() {
        AtomicInteger unlocks = new AtomicInteger();
        OsThreadLock lock = new OsThreadLock(unlocks::incrementAndGet);
        onVirtualThread(() ->
                assertThatIllegalStateException().isThrownBy(lock::close).withMessageContaining("thread that took it"));
        assertThat(unlocks).hasValue(0);
        lock.close();
        lock.close();
        assertThat(unlocks).hasValue(1);
    }

    private static void onVirtualThread(Runnable work) {
        CompletableFuture.runAsync(work, Thread::startVirtualThread).join();
    }
}
