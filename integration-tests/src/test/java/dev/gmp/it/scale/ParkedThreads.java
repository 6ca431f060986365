package dev.gmp.it.scale;

import dev.gmp.it.Jvm;
import dev.gmp.it.scenario.Threads;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Parks many threads, then ends them, and prints what that cost. Fails if an ended thread cannot be collected. */
final class ParkedThreads {
    private static volatile boolean released;

    /** A field, so that the array counts in every reading of the heap. */
    private static Thread[] threads;

    private ParkedThreads() {}

    enum Wait {
        UNTIMED,
        TIMED
    }

    /** The heap while all are parked and after all have ended, and the time to start and end them. */
    record Cost(long parkedBytes, long retainedBytes, long millis) {}

    static Cost measure(int count, Wait wait, UnaryOperator<Jvm> setup) throws IOException, InterruptedException {
        Jvm jvm = Jvm.program(ParkedThreads.class, "" + count, wait.name())
                .flags("-Xms4g", "-Xmx4g", "-XX:+UseParallelGC")
                .limit(Duration.ofMinutes(2));
        long[] figures = Stream.of(
                        setup.apply(jvm).run().assertSuccess().out().strip().split(" "))
                .mapToLong(Long::parseLong)
                .toArray();
        return new Cost(figures[0], figures[1], figures[2]);
    }

    public static void main(String[] arguments) throws Exception {
        threads = new Thread[Integer.parseInt(arguments[0])];
        Runnable task = Wait.valueOf(arguments[1]) == Wait.TIMED ? ParkedThreads::parkTimed : ParkedThreads::park;
        // A stack of compiled frames is a fraction of the size, so let the compiler finish first.
        for (int round = 0; round < 4; round++) {
            Thread[] few = new Thread[20_000];
            parkAll(few, task);
            endAll(few);
            Thread.sleep(100);
        }
        long before = Threads.liveHeap();
        Duration starting = Threads.time(() -> parkAll(threads, task));
        long parked = Threads.liveHeap() - before;
        List<WeakReference<Thread>> sample = IntStream.range(0, threads.length / 100)
                .mapToObj(i -> new WeakReference<>(threads[i * 100]))
                .toList();
        Duration ending = Threads.time(() -> endAll(threads));
        while (!sample.stream().allMatch(thread -> thread.refersTo(null))) {
            System.gc();
            Thread.sleep(100);
        }
        sample = null;
        long retained = Threads.liveHeap() - before;
        System.out.println(parked + " " + retained + " " + starting.plus(ending).toMillis());
    }

    private static void parkAll(Thread[] threads, Runnable task) throws InterruptedException {
        released = false;
        Arrays.setAll(threads, i -> Thread.startVirtualThread(task));
        for (Thread thread : threads) {
            Threads.await(() -> thread.getState() != Thread.State.RUNNABLE);
        }
    }

    private static void endAll(Thread[] threads) throws InterruptedException {
        released = true;
        Stream.of(threads).forEach(LockSupport::unpark);
        for (Thread thread : threads) {
            thread.join();
        }
        Arrays.fill(threads, null);
    }

    private static void park() {
        while (!released) {
            LockSupport.park();
        }
    }

    private static void parkTimed() {
        while (!released) {
            LockSupport.parkNanos(3_600_000_000_000L);
        }
    }
}
