package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.callVirtual;
import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * Thread locals, scoped values and structured concurrency. The last two are reached by reflection: they are previews on
 * JDK 21, and their API has changed since.
 */
final class Context {
    private static final boolean JOINERS = Runtime.version().feature() >= 25;

    private Context() {}

    @Scenario
    static void threadLocalsFollowTheThreadAcrossCarriers() throws Exception {
        ThreadLocal<Integer> own = new ThreadLocal<>();
        InheritableThreadLocal<Integer> inherited = new InheritableThreadLocal<>();
        inParallel(100, index -> {
            assertNull(own.get());
            own.set(index);
            inherited.set(index);
            for (int i = 0; i < 20; i++) {
                Stress.jitter();
                assertEquals(index, own.get());
            }
            assertEquals(index, callVirtual(inherited::get));
            assertNull(callVirtual(own::get));
        });
    }

    @Scenario
    static void scopedValuesFollowTheThreadAndReachItsSubtasks() throws Exception {
        Class<?> type = Class.forName("java.lang.ScopedValue");
        Object value = type.getMethod("newInstance").invoke(null);
        Callable<Object> read = () -> {
            Stress.jitter();
            return type.getMethod("get").invoke(value);
        };
        inParallel(50, index -> {
            Object binding = type.getMethod("where", type, Object.class).invoke(null, value, index);
            Runnable body = () -> assertDoesNotThrow(() -> {
                assertEquals(index, read.call());
                assertEquals(List.of(index, index), forkAndJoin(List.of(read, read)));
            });
            binding.getClass().getMethod("run", Runnable.class).invoke(binding, body);
            assertEquals(false, type.getMethod("isBound").invoke(value));
        });
    }

    @Scenario
    static void aFailedSubtaskCancelsItsSiblings() throws Exception {
        CountDownLatch sleeping = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        Callable<Object> sleeper = () -> {
            sleeping.countDown();
            assertThrows(InterruptedException.class, () -> Thread.sleep(Duration.ofDays(1)));
            cancelled.countDown();
            return null;
        };
        Callable<Object> failing = () -> {
            sleeping.await();
            throw new IllegalStateException("planted");
        };
        runVirtual(() -> assertThrows(Exception.class, () -> forkAndJoin(List.of(sleeper, failing))));
        assertEquals(0, cancelled.getCount());
    }

    /** Runs the tasks in a {@code StructuredTaskScope} that shuts down on the first failure. */
    private static List<Object> forkAndJoin(List<Callable<Object>> tasks) throws Exception {
        Class<?> type = Class.forName("java.util.concurrent.StructuredTaskScope");
        Object opened = JOINERS
                ? type.getMethod("open").invoke(null)
                : Class.forName(type.getName() + "$ShutdownOnFailure")
                        .getConstructor()
                        .newInstance();
        try (AutoCloseable scope = (AutoCloseable) opened) {
            List<Supplier<?>> subtasks = new ArrayList<>();
            for (Callable<Object> task : tasks) {
                subtasks.add(
                        (Supplier<?>) type.getMethod("fork", Callable.class).invoke(scope, task));
            }
            type.getMethod("join").invoke(scope);
            return subtasks.stream().<Object>map(Supplier::get).toList();
        }
    }
}
