package dev.gmp.it.soak;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.Gmp;
import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.EchoServer;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** The soak's kinds of work. Each step checks its own result, and none can finish if a wake-up is lost. */
final class MixedLoad {
    private MixedLoad() {}

    static Map<String, Background> start(EchoServer server) throws IOException {
        Endpoint[] clients = new Endpoint[32];
        for (int i = 0; i < clients.length; i++) {
            clients[i] = server.connect();
        }
        Map<String, Background> load = new LinkedHashMap<>();
        load.put("round trips", paced(clients.length, 2, index -> clients[index].roundTrip("x" + Stress.random(1000))));
        load.put("connections opened", paced(4, 10, index -> churn(server)));
        load.put("timeouts cancelled", paced(8, 1, index -> cancelTimeout()));
        load.put("monitor hand-offs", paced(8, 1, index -> handOff()));
        load.put("fan-outs of 300", paced(1, 20, index -> fanOut()));
        load.put("pins", paced(8, 20, index -> pin()));
        load.put("bursts of hogs", paced(1, 2000, index -> burstOfHogs()));
        load.put("outside requests", Background.platform(MixedLoad::outsideRequest));
        load.put("resizes", Background.platform(MixedLoad::resize));
        return load;
    }

    /** The pauses let the scheduler go idle and wake again, where wake-ups get lost. */
    private static Background paced(int threads, int meanPauseMillis, Job.Numbered step) {
        return Background.virtual(threads, index -> {
            step.run(index);
            Thread.sleep(Stress.random(2 * meanPauseMillis + 1));
        });
    }

    private static void churn(EchoServer server) throws Exception {
        try (Endpoint client = server.connect()) {
            client.roundTrip("hello");
            switch (Stress.random(4)) {
                case 0 -> client.socket().setSoLinger(true, 0);
                case 1 -> {
                    client.socket().setSoTimeout(1);
                    assertThrows(SocketTimeoutException.class, client::receive);
                }
                case 2 -> {
                    Worker reader = Worker.virtual(() -> assertThrows(IOException.class, client::receive));
                    Stress.jitter();
                    reader.interrupt().join();
                }
                default -> {
                    client.shutdownOutput();
                    assertNull(client.receive());
                }
            }
        }
    }

    private static void cancelTimeout() throws InterruptedException {
        Semaphore answer = new Semaphore(0);
        Thread.startVirtualThread(answer::release);
        assertTrue(answer.tryAcquire(1, HOURS));
    }

    private static void handOff() throws Exception {
        Object monitor = new Object();
        Thread waiter = Thread.currentThread();
        Worker notifier;
        synchronized (monitor) {
            notifier = Worker.virtual(() -> {
                synchronized (monitor) {
                    monitor.notify();
                }
                if (Stress.random(100) == 0) {
                    assertNotNull(waiter.getStackTrace());
                }
            });
            monitor.wait();
        }
        notifier.join();
    }

    private static void fanOut() {
        AtomicInteger done = new AtomicInteger();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 300; i++) {
                executor.execute(() -> {
                    Thread.yield();
                    done.incrementAndGet();
                });
            }
        }
        assertEquals(300, done.get());
    }

    private static void pin() throws Exception {
        int millis = Stress.random(30);
        if (Stress.random(2) == 0) {
            Libc.C.usleep(1000 * millis);
        } else {
            Libc.inCallback(() -> Thread.sleep(millis));
        }
    }

    private static void burstOfHogs() throws Exception {
        Threads.inParallel(1 + Stress.random(16), index -> Threads.spin(MILLISECONDS.toNanos(Stress.random(1000))));
    }

    private static void outsideRequest() throws Exception {
        Threads.runVirtual(Stress::jitter);
        Thread.sleep(Stress.random(3));
    }

    private static void resize() throws InterruptedException {
        int procs = 1 + Stress.random(8);
        Gmp.setProcs(procs);
        assertEquals(procs, Gmp.procs());
        Thread.sleep(Stress.random(500));
    }
}
