package dev.gmp.it.preemption;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.EchoServer;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.spi.InetAddressResolverProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** In each scenario, more threads than there are Ps hold their carriers, and the service goes on. */
final class HeldCarriers {
    private static final int HOLDERS = 8;

    /** Opened at the end of each scenario. */
    private static volatile CountDownLatch gate;

    private HeldCarriers() {}

    enum FileApi {
        STREAM,
        CHANNEL
    }

    private static final class SlowToInitialise {
        static {
            assertDoesNotThrow(() -> gate.await());
        }

        static void use() {}
    }

    @Scenario
    static void enteringAMonitor() throws Exception {
        Object monitor = new Object();
        whileHeld(index -> {
            synchronized (monitor) {
                gate.await();
            }
        });
    }

    @Scenario
    static void waitingOnAMonitor() throws Exception {
        Object monitor = new Object();
        Job.Numbered waiting = index -> {
            synchronized (monitor) {
                while (gate.getCount() > 0) {
                    monitor.wait();
                }
            }
        };
        whileHeld(waiting, () -> {
            synchronized (monitor) {
                monitor.notifyAll();
            }
        });
    }

    @Scenario
    static void computingAMapEntry() throws Exception {
        ConcurrentHashMap<Integer, Integer> cache = new ConcurrentHashMap<>();
        whileHeld(index -> cache.computeIfAbsent(index % 2, key -> {
            assertDoesNotThrow(() -> gate.await());
            return key;
        }));
    }

    /** One thread parks in the initialiser; the others wait for it inside the JVM. */
    @Scenario
    static void initialisingAClass() throws Exception {
        whileHeld(index -> SlowToInitialise.use());
    }

    @Scenario
    static void loadingAClass() throws Exception {
        ClassLoader slow = new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                assertDoesNotThrow(() -> gate.await());
                throw new ClassNotFoundException(name);
            }
        };
        whileHeld(index -> assertThrows(ClassNotFoundException.class, () -> Class.forName("Absent", false, slow)));
    }

    @Scenario
    static void inANativeCall() throws Exception {
        whileHeld(index -> blockInNativeCode());
    }

    @Scenario
    static void parkedInACallback() throws Exception {
        whileHeld(index -> Libc.inCallback(gate::await));
    }

    @Scenario
    static void yieldingInACallback() throws Exception {
        whileHeld(index -> Libc.inCallback(() -> {
            while (gate.getCount() > 0) {
                Thread.yield();
            }
        }));
    }

    @Scenario
    static void readingASocketInACallback() throws Exception {
        try (EchoServer server = new EchoServer()) {
            whileHeld(index -> Libc.inCallback(() -> {
                try (Endpoint client = server.connect()) {
                    while (gate.getCount() > 0) {
                        client.roundTrip("pinned");
                    }
                }
            }));
        }
    }

    @Scenario
    static void readingAFile(FileApi api) throws Exception {
        Path directory = Files.createTempDirectory("gmp-fifo");
        Path fifo = directory.resolve("fifo");
        assertEquals(0, Libc.C.mkfifo(fifo.toString(), 0600));
        try (RandomAccessFile writer = new RandomAccessFile(fifo.toFile(), "rw")) {
            Job.Numbered reading = index -> {
                try (InputStream in =
                        api == FileApi.STREAM ? new FileInputStream(fifo.toFile()) : Files.newInputStream(fifo)) {
                    assertEquals(0, in.read());
                }
            };
            whileHeld(reading, () -> writer.write(new byte[HOLDERS]));
        } finally {
            Files.delete(fifo);
            Files.delete(directory);
        }
    }

    @Scenario
    static void readingFromAProcess() throws Exception {
        Process cat = new ProcessBuilder("cat").start();
        whileHeld(index -> assertEquals(-1, cat.getInputStream().read()), cat.getOutputStream()::close);
        Threads.runVirtual(() -> assertEquals(0, cat.waitFor()));
    }

    @Scenario
    static void resolvingAName() throws Exception {
        assertInstanceOf(
                SlowResolver.class,
                ServiceLoader.load(InetAddressResolverProvider.class)
                        .findFirst()
                        .orElse(null));
        whileHeld(
                index -> assertTrue(InetAddress.getAllByName("host" + index / 2 + ".invalid")[0].isLoopbackAddress()));
    }

    /** Past a few hundred, carriers are added slowly. The threads that were queued among the blockers must not wait. */
    @Scenario(seconds = 60)
    static void busyThreadsGoOnBesideThousandsOfBlockers() throws Exception {
        gate = new CountDownLatch(1);
        Background busy = Background.virtual(16, index -> Stress.jitter()).awaitProgress();
        List<Worker> blockers = Worker.many(2000, index -> Libc.inCallback(gate::await));
        try {
            busy.during(() -> {
                for (int i = 0; i < 3; i++) {
                    Thread.sleep(300);
                    Threads.assertWithin(Service.LIMIT, busy::awaitProgress);
                    Service.assertResponsive();
                }
            });
        } finally {
            gate.countDown();
        }
        Worker.joinAll(blockers);
    }

    static void blockInNativeCode() {
        while (gate.getCount() > 0) {
            Libc.C.usleep(100_000);
        }
    }

    private static void whileHeld(Job.Numbered hold) throws Exception {
        whileHeld(hold, () -> {});
    }

    private static void whileHeld(Job.Numbered hold, Job release) throws Exception {
        gate = new CountDownLatch(1);
        CountDownLatch entered = new CountDownLatch(HOLDERS);
        List<Worker> holders = Worker.many(HOLDERS, index -> {
            entered.countDown();
            hold.run(index);
        });
        try {
            entered.await();
            Service.assertResponsive();
            assertTrue(holders.stream().allMatch(holder -> holder.thread().isAlive()), "a holder ended early");
        } finally {
            gate.countDown();
            release.run();
        }
        Worker.joinAll(holders);
    }
}
