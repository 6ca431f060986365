package dev.gmp.it.recording;

import dev.gmp.Gmp;
import dev.gmp.it.scenario.Job;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Makes the scheduler go through every kind of transition, and ends once all its threads have. */
final class MixedWorkload {
    private static final int ROUNDS = 100;
    private static final Duration MOMENT = Duration.ofNanos(200_000);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Future<?>> started = new ArrayList<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Object monitor = new Object();

    public static void main(String[] args) throws Exception {
        new MixedWorkload().run();
        while (Gmp.virtualThreadCount() > 0) {
            Thread.sleep(1);
        }
        // The last M is still writing its G's end.
        Thread.sleep(300);
    }

    private void run() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket peer = server.accept()) {
            client.getOutputStream().write(1);
            repeat(2, () -> Thread.sleep(MOMENT));
            repeat(2, () -> LockSupport.parkNanos(MOMENT.toNanos()));
            repeat(4, Thread::yield);
            repeat(3, this::holdLock);
            repeat(2, this::waitAtMonitor);
            repeat(1, () -> echo(client));
            repeat(1, () -> echo(peer));
            repeat(1, MixedWorkload::fanOut);
            start(Planted.LegacyDriver::load);
            for (int hog = 0; hog < 3; hog++) {
                start(Executors.callable(() -> Planted.Thumbnail.render(Duration.ofMillis(150))));
            }
            Thread.sleep(50);
            Gmp.setProcs(4);
            Thread.sleep(50);
            Gmp.setProcs(2);
            for (Future<?> each : started) {
                each.get();
            }
        }
    }

    private void holdLock() throws InterruptedException {
        lock.lock();
        try {
            Thread.sleep(MOMENT);
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // waking for any reason will do
    private void waitAtMonitor() throws InterruptedException {
        synchronized (monitor) {
            monitor.notifyAll();
            monitor.wait(1);
        }
    }

    private static void echo(Socket socket) throws Exception {
        socket.getOutputStream().write(socket.getInputStream().read());
    }

    private static void fanOut() {
        try (ExecutorService children = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int child = 0; child < 10; child++) {
                children.execute(() -> Planted.Thumbnail.render(MOMENT));
            }
        }
    }

    private void repeat(int copies, Job step) {
        for (int copy = 0; copy < copies; copy++) {
            start(() -> {
                for (int round = 0; round < ROUNDS; round++) {
                    step.run();
                }
                return null;
            });
        }
    }

    private void start(Callable<?> work) {
        started.add(threads.submit(work));
    }
}
