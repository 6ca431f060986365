package dev.gmp.bench.workload;

/** The least that a program with virtual threads can do, for timing start-up. */
public final class OneThread implements Runnable {
    private OneThread() {}

    public static void main(String[] args) throws InterruptedException {
        Thread.startVirtualThread(new OneThread()).join();
    }

    @Override
    public void run() {
        System.out.println("reply ".concat(Thread.currentThread().toString()));
    }
}
