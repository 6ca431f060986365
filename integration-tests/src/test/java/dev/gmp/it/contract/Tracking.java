package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.HotSpotDiagnosticMXBean.ThreadDumpFormat;
import dev.gmp.it.Carriers;
import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Thread ids, thread dumps and executors. gmp hands out ids and tracks live threads in chunks for each carrier. */
final class Tracking {
    private Tracking() {}

    @Scenario
    static void threadIdsAreUnique() throws Exception {
        Set<Long> ids = ConcurrentHashMap.newKeySet();
        Job draw = () -> {
            for (int i = 0; i < 500 && ids.size() < 1_000_000; i++) {
                Thread.Builder builder = i % 50 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
                long id = builder.unstarted(() -> {}).threadId();
                assertTrue(id > 0 && ids.add(id), () -> "id " + id + " again");
            }
            Thread.yield();
        };
        Background.platform(draw).during(() -> Stress.repeat(8, draw));
    }

    @Scenario
    static void aDumpListsEachLiveThreadOnceWhileOthersComeAndGo(ThreadDumpFormat format) throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        List<Worker> kept = new CopyOnWriteArrayList<>();
        Job.Numbered startOne = index -> {
            kept.add(Worker.on(Thread.ofVirtual().name("kept-" + index), release::await));
            Worker.on(Thread.ofVirtual().name("ended-" + index), () -> {}).join();
        };
        inParallel(300, startOne);
        for (int index = 300; index < 400; index++) {
            startOne.run(index);
        }
        List<Integer> all = IntStream.range(0, 400).boxed().toList();
        Job churn = () -> inParallel(20, child -> {});
        Job check = () -> assertEquals(all, listed(format, "kept"));
        if (Runtime.version().feature() == 21 || Carriers.ofNewThread().startsWith(Carriers.GMP)) {
            Background.virtual(2, index -> churn.run()).during(() -> Stress.repeat(check));
        } else {
            // Without an agent, JDK 25 can crash if it dumps a thread that is mounting or unmounting (JDK-8364343).
            Stress.repeat(2, churn);
            for (Worker worker : kept) {
                worker.awaitBlocked();
            }
            check.run();
        }
        assertEquals(List.of(), listed(format, "ended"));
        release.countDown();
        Worker.joinAll(kept);
        Threads.await(() -> assertDoesNotThrow(() -> listed(format, "kept")).isEmpty());
    }

    @Scenario
    static void aParkedThreadThatNobodyRefersToStaysInTheDump() throws Exception {
        runVirtual(() -> Thread.ofVirtual().name("lost-0").start(LockSupport::park));
        System.gc();
        assertEquals(List.of(0), listed(ThreadDumpFormat.TEXT_PLAIN, "lost"));
    }

    @Scenario
    static void aDumpListsAnExecutorsThreadsUnderIt() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        try (ExecutorService executor = Executors.newThreadPerTaskExecutor(
                Thread.ofVirtual().name("pooled-", 0).factory())) {
            inParallel(100, index -> executor.execute(() -> assertDoesNotThrow(() -> release.await())));
            String dump = Threads.dump(ThreadDumpFormat.JSON);
            release.countDown();
            String container = dump.substring(dump.indexOf("\"container\": \"" + executor.toString()));
            container = container.substring(0, container.indexOf('\n', container.indexOf("\"threadCount\"")));
            assertEquals(IntStream.range(0, 100).boxed().toList(), numbers(container, "pooled"));
            assertTrue(container.endsWith("\"100\""), container.substring(container.length() - 40));
        }
    }

    @Scenario
    static void closeWaitsForEveryTask() throws Exception {
        Stress.repeat(4, () -> {
            AtomicInteger finished = new AtomicInteger();
            int tasks = Stress.random(1 << Stress.random(10));
            ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
            for (int i = 0; i < tasks; i++) {
                executor.execute(() -> {
                    assertDoesNotThrow(Stress::jitter);
                    finished.incrementAndGet();
                });
            }
            executor.close();
            assertEquals(tasks, finished.get());
            assertTrue(executor.isTerminated());
        });
    }

    /** One submitter is tracked in chunks of 32, and any other in a hash set. */
    @Scenario
    static void shutdownNowRacingWithSubmittersMissesNoTask() throws Exception {
        Stress.repeat(() -> {
            ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
            List<Worker> submitters = Worker.many(
                    1 + Stress.random(2),
                    index -> assertThrows(RejectedExecutionException.class, () -> {
                        while (true) {
                            var unused = executor.submit(() -> new CountDownLatch(Stress.random(2)).await(1, DAYS));
                        }
                    }));
            Stress.jitter();
            executor.shutdownNow();
            assertTrue(executor.awaitTermination(1, DAYS));
            Worker.joinAll(submitters);
        });
    }

    @Scenario
    static void shutdownNowInterruptsEveryTask() throws Exception {
        Stress.repeat(() -> {
            ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
            AtomicInteger interrupted = new AtomicInteger();
            inParallel(
                    200,
                    index -> executor.execute(() -> {
                        assertThrows(InterruptedException.class, () -> Thread.sleep(Duration.ofDays(1)));
                        interrupted.incrementAndGet();
                    }));
            executor.shutdown();
            assertFalse(executor.awaitTermination(1, MILLISECONDS));
            executor.shutdownNow();
            assertTrue(executor.awaitTermination(1, DAYS));
            assertEquals(200, interrupted.get());
        });
    }

    @Scenario
    static void aTaskRacingWithShutdownIsRefusedOrAwaited() throws Exception {
        Stress.repeat(() -> {
            ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
            AtomicInteger accepted = new AtomicInteger();
            AtomicInteger finished = new AtomicInteger();
            List<Worker> submitters = Worker.many(3, index -> {
                try {
                    for (int i = 0; i < 200; i++) {
                        executor.execute(finished::incrementAndGet);
                        accepted.incrementAndGet();
                    }
                } catch (RejectedExecutionException e) {
                    assertTrue(executor.isShutdown());
                }
            });
            Stress.jitter();
            executor.close();
            int finishedAtClose = finished.get();
            Worker.joinAll(submitters);
            assertEquals(accepted.get(), finishedAtClose);
        });
    }

    @Scenario
    static void invokeAnyCancelsTheRest() throws Exception {
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            AtomicInteger order = new AtomicInteger();
            Callable<String> task = () -> {
                Thread.sleep(order.getAndIncrement() == 0 ? Duration.ofMillis(5) : Duration.ofDays(1));
                return "first";
            };
            assertEquals("first", Threads.callVirtual(() -> executor.invokeAny(Collections.nCopies(20, task))));
        }
    }

    private static List<Integer> listed(ThreadDumpFormat format, String prefix) throws IOException {
        return numbers(Threads.dump(format), prefix);
    }

    private static List<Integer> numbers(String dump, String prefix) {
        return Pattern.compile("\"" + prefix + "-(\\d+)\"")
                .matcher(dump)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .sorted()
                .toList();
    }
}
