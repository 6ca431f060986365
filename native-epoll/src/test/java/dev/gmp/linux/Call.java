package dev.gmp.linux;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;

/** A call that may block, on a thread of its own. */
final class Call<T> {
    /** Long enough for a call that does not block to have returned, nearly always. */
    private static final long MOMENT_MILLIS = 30;

    private final FutureTask<T> task;

    private Call(Callable<T> work) {
        task = new FutureTask<>(work);
    }

    static <T> Call<T> start(Callable<T> work) {
        Call<T> call = new Call<>(work);
        Thread.ofPlatform().daemon().start(call.task);
        return call;
    }

    static Call<Boolean> of(Runnable work) {
        return start(() -> {
            work.run();
            return true;
        });
    }

    static void until(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }

    boolean isDone() {
        return task.isDone();
    }

    T get() throws InterruptedException, ExecutionException {
        return task.get();
    }

    Call<T> assertBlocks() throws InterruptedException {
        Thread.sleep(MOMENT_MILLIS);
        assertThat(isDone()).as("the call has returned").isFalse();
        return this;
    }
}
