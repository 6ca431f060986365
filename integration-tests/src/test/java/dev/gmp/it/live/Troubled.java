package dev.gmp.it.live;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;

/** A service with a leak, four deadlocks and more hogs than Ps, beside threads that are merely busy or asleep. */
final class Troubled {
    static final String HOSTILE_NAME = "<script>\"\033[2J\n\233";
    static final int LEAKED = 300;
    static final int CONTENDERS = 8;

    private static volatile boolean stopping;

    private Troubled() {}

    /** Prints "ready"; at the next line of input, waits for the contenders to end and prints "done". */
    public static void main(String[] arguments) throws Exception {
        ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
        for (int i = 0; i < LEAKED / 2; i++) {
            Thread.ofVirtual().name(HOSTILE_NAME).start(Troubled::awaitReply);
            executor.execute(Troubled::awaitReplyInExecutor);
            Thread.startVirtualThread(Troubled::doze);
        }
        var unused = executor.submit(Troubled::awaitInput);
        Thread.Builder virtual = Thread.ofVirtual().name(HOSTILE_NAME);
        Thread.Builder platform = Thread.ofPlatform().daemon();
        deadlock(virtual, virtual, lock(new ReentrantLock()), lock(new ReentrantLock()));
        deadlock(virtual, virtual, monitor(), monitor());
        deadlock(virtual, platform, monitor(), lock(new ReentrantReadWriteLock().writeLock()));
        deadlock(platform, virtual, monitor(), monitor());

        List<Thread> contenders = new ArrayList<>();
        Consumer<Runnable> outer = monitor();
        Consumer<Runnable> inner = lock(new ReentrantLock());
        for (int i = 0; i < CONTENDERS; i++) {
            contenders.add(Thread.startVirtualThread(() -> contend(outer, inner)));
        }
        for (int i = 0; i < 2; i++) {
            virtual.start(Troubled::burn);
        }
        // Long enough for the leak to stand out from the JVM's uptime.
        Thread.sleep(1500);
        System.out.println("ready");

        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        stopping = true;
        for (Thread contender : contenders) {
            contender.join();
        }
        System.out.println("done");
    }

    private static void awaitReply() {
        new CompletableFuture<>().join();
    }

    private static void awaitReplyInExecutor() {
        new CompletableFuture<>().join();
    }

    private static int awaitInput() throws IOException {
        return Pipe.open().source().read(ByteBuffer.allocate(1));
    }

    private static void doze() {
        while (!stopping) {
            LockSupport.parkNanos(Long.MAX_VALUE / 2);
        }
    }

    private static void burn() {
        while (!stopping) {}
    }

    /** Always in the same order, so never a deadlock; but each holds one lock while it waits for the other. */
    private static void contend(Consumer<Runnable> outer, Consumer<Runnable> inner) {
        while (!stopping) {
            outer.accept(() -> inner.accept(Troubled::pause));
            inner.accept(Troubled::pause);
        }
    }

    private static void pause() {
        LockSupport.parkNanos(200_000);
    }

    private static void deadlock(
            Thread.Builder one, Thread.Builder other, Consumer<Runnable> left, Consumer<Runnable> right) {
        Phaser bothHoldOne = new Phaser(2);
        one.start(() -> takeBoth(left, bothHoldOne, right));
        other.start(() -> takeBoth(right, bothHoldOne, left));
    }

    private static void takeBoth(Consumer<Runnable> first, Phaser bothHoldOne, Consumer<Runnable> second) {
        first.accept(() -> {
            bothHoldOne.arriveAndAwaitAdvance();
            second.accept(() -> {});
        });
    }

    private static Consumer<Runnable> monitor() {
        Object monitor = new Object();
        return work -> underMonitor(monitor, work);
    }

    private static Consumer<Runnable> lock(Lock lock) {
        return work -> underLock(lock, work);
    }

    private static void underMonitor(Object monitor, Runnable work) {
        synchronized (monitor) {
            work.run();
        }
    }

    private static void underLock(Lock lock, Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
