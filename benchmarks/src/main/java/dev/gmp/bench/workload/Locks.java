package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.times;
import static dev.gmp.bench.workload.Load.uncounted;
import static dev.gmp.bench.workload.Load.work;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.ReentrantLock;

/** Workloads on locks and monitors. */
final class Locks {
    private Locks() {}

    static void monitorPair() {
        int[] turn = {0};
        for (int side = 0; side < 2; side++) {
            int me = side;
            forever(16, () -> {
                synchronized (turn) {
                    while (turn[0] != me) {
                        turn.wait();
                    }
                    turn[0] = 1 - me;
                    turn.notify();
                }
            });
        }
    }

    static void reentrantLock(int threads, boolean fair) {
        var lock = new ReentrantLock(fair);
        times(
                threads,
                () -> forever(4, () -> {
                    work(2);
                    lock.lock();
                    try {
                        work(1);
                    } finally {
                        lock.unlock();
                    }
                }));
    }

    static void synchronizedBlock(int threads) {
        var lock = new Object();
        times(
                threads,
                () -> forever(4, () -> {
                    work(2);
                    synchronized (lock) {
                        work(1);
                    }
                }));
    }

    @SuppressWarnings("ThreadPriorityCheck") // stands for any short wait
    static void yieldUnderLock(int threads) {
        var lock = new ReentrantLock();
        times(
                threads,
                () -> forever(16, () -> {
                    lock.lock();
                    try {
                        Thread.yield();
                    } finally {
                        lock.unlock();
                    }
                }));
    }

    static void barrier(int parties) {
        var barrier = new CyclicBarrier(parties);
        times(
                parties,
                () -> forever(1, () -> {
                    work(2);
                    barrier.await();
                }));
    }

    static void notifyAllBuffer(int producers) {
        var buffer = new Buffer();
        times(producers, () -> uncounted(buffer::put));
        times(producers, () -> forever(4, buffer::take));
    }

    private static final class Buffer {
        private static final int CAPACITY = 8;
        private int items;

        synchronized void put() throws InterruptedException {
            while (items == CAPACITY) {
                wait();
            }
            items++;
            notifyAll();
        }

        synchronized void take() throws InterruptedException {
            while (items == 0) {
                wait();
            }
            items--;
            notifyAll();
        }
    }
}
