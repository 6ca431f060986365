package dev.gmp.it.contract;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** An operation is tried at every depth near the end of the stack, so the overflow strikes each call inside it. */
final class StackOverflows {
    private StackOverflows() {}

    enum Caller {
        VIRTUAL,
        PLATFORM;

        void tryAtEveryDepth(Job operation) throws Exception {
            Thread.Builder builder = this == VIRTUAL ? Thread.ofVirtual() : Thread.ofPlatform();
            Worker.on(builder, () -> {
                        // An overflow inside a class initialiser would ruin that class, with any scheduler.
                        operation.run();
                        Stress.repeat(() -> descend(operation));
                    })
                    .join();
        }
    }

    @Scenario(with = "VIRTUAL")
    static void inYield(Caller caller) throws Exception {
        besideBystanders(() -> caller.tryAtEveryDepth(Thread::yield));
    }

    @Scenario(with = "VIRTUAL")
    static void inSleep(Caller caller) throws Exception {
        besideBystanders(() -> caller.tryAtEveryDepth(() -> Thread.sleep(Duration.ofNanos(20_000))));
    }

    @Scenario
    static void inStart(Caller caller) throws Exception {
        Semaphore ran = new Semaphore(0);
        int[] started = new int[1];
        Runnable task = ran::release;
        besideBystanders(() -> caller.tryAtEveryDepth(() -> {
            Thread.startVirtualThread(task);
            started[0]++;
        }));
        ran.acquire(started[0]);
    }

    @Scenario
    static void inUnpark(Caller caller) throws Exception {
        besideBystanders(() -> caller.tryAtEveryDepth(unparking(parkedThreads(new AtomicBoolean()))));
    }

    /** The JDK marks a thread runnable before it submits it, so an overflow between the two would lose it for good. */
    @Scenario
    static void aThreadWhoseWakerOverflowedCanStillBeWoken(Caller caller) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        List<Worker> parked = parkedThreads(done);
        caller.tryAtEveryDepth(unparking(parked));
        done.set(true);
        parked.forEach(Worker::interrupt);
        Worker.joinAll(parked);
    }

    @Scenario(with = "VIRTUAL")
    static void inASocketRead(Caller caller) throws Exception {
        besideBystanders(() -> {
            // Left open: an overflow can leave the JDK's own locks on a socket held.
            Link link = Transport.SOCKET.link();
            link.near().socket().setSoTimeout(1);
            byte[] buffer = new byte[8];
            caller.tryAtEveryDepth(() -> {
                try {
                    link.near().read(buffer);
                } catch (SocketTimeoutException expected) {
                    // The wait is the point.
                }
            });
        });
    }

    private static List<Worker> parkedThreads(AtomicBoolean done) {
        return Worker.many(256, index -> {
            while (!done.get()) {
                LockSupport.park();
            }
        });
    }

    private static Job unparking(List<Worker> workers) {
        Thread[] threads = workers.stream().map(Worker::thread).toArray(Thread[]::new);
        int[] next = new int[1];
        return () -> LockSupport.unpark(threads[next[0]++ % threads.length]);
    }

    private static void besideBystanders(Job overflows) throws Exception {
        Background bystanders = Background.virtual(8, index -> Stress.jitter());
        bystanders.awaitProgress().during(overflows);
        Service.assertResponsive();
    }

    /** Recurses to the end of the stack, then tries the operation in each frame on the way back until it works. */
    @SuppressWarnings("InfiniteRecursion")
    private static void descend(Job operation) throws Exception {
        try {
            descend(operation);
        } catch (StackOverflowError e) {
            operation.run();
        }
    }
}
