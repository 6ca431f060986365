package dev.gmp.it.preemption;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.EchoServer;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Situations that users of virtual threads, Go and Tokio have reported. Sized for two Ps. */
final class ReportedCases {
    private ReportedCases() {}

    /** A connection pool built on wait and notify. */
    private static final class Pool {
        private int free = 8;

        synchronized void borrow() throws InterruptedException {
            while (free == 0) {
                wait();
            }
            free--;
        }

        synchronized void giveBack() {
            free++;
            notify();
        }
    }

    /** The thread first in line for a lock has no carrier: all are pinned by threads that wait for the same lock. */
    @Scenario
    static void lockInsideSynchronized() throws Exception {
        ReentrantLock shared = new ReentrantLock();
        Job useLock = () -> {
            shared.lock();
            try {
                assertTrue(shared.isHeldByCurrentThread());
            } finally {
                shared.unlock();
            }
        };
        List<Worker> workers = new ArrayList<>();
        shared.lock();
        try {
            workers.add(Worker.blockedIn(useLock));
            workers.addAll(Worker.many(8, index -> {
                Object request = new Object();
                synchronized (request) {
                    useLock.run();
                }
            }));
            Threads.await(() -> shared.getQueueLength() == workers.size());
        } finally {
            shared.unlock();
        }
        Worker.joinAll(workers);
    }

    /** More borrowers pile up in {@code Object.wait} than the 256 spare carriers of the stock scheduler. */
    @Scenario
    static void monitorWaitConnectionPool() throws Exception {
        Pool pool = new Pool();
        CountDownLatch databaseAnswers = new CountDownLatch(1);
        CountDownLatch arrived = new CountDownLatch(402);
        List<Worker> borrowers = Worker.many(402, index -> {
            arrived.countDown();
            pool.borrow();
            databaseAnswers.await();
            Thread.sleep(1);
            pool.giveBack();
        });
        arrived.await();
        databaseAnswers.countDown();
        Worker.joinAll(borrowers);
    }

    /** Two at a time would take 10 s. */
    @Scenario
    static void blockingNativeCallsOverlap() throws Exception {
        Threads.assertWithin(Duration.ofSeconds(4), () -> Threads.inParallel(40, index -> Libc.C.usleep(500_000)));
    }

    @Scenario
    static void cpuHogsDoNotDelayATimeout() throws Exception {
        Worker guard = Worker.blockedIn(() -> Threads.assertWithin(Service.LIMIT, () -> Thread.sleep(300)));
        Background.hogs(4).during(() -> {
            guard.join();
            Service.assertResponsive();
        });
    }

    /** Each thread blocks all the time, yet a pair can keep a core to itself. */
    @Scenario
    static void pingPongPairsStarveNobody() throws Exception {
        List<Semaphore> turns = Stream.generate(() -> new Semaphore(0)).limit(8).toList();
        Background players = Background.virtual(turns.size(), index -> {
            turns.get(index ^ 1).release();
            turns.get(index).acquire();
        });
        players.during(() -> {
            Thread.sleep(300);
            Service.assertResponsive();
            players.awaitProgress();
            turns.forEach(turn -> turn.release(1 << 30));
        });
    }

    /** The run queues never empty, so a scheduler that polls the network only when idle never does. */
    @Scenario
    static void busyQueuesDoNotStarveSockets() throws Exception {
        Background busy = Background.virtual(8, index -> {
            Threads.spin(20_000);
            Thread.yield();
        });
        try (Link link = Transport.SOCKET.link()) {
            busy.awaitProgress()
                    .during(() -> link.whileEchoing(() -> {
                        for (int trip = 0; trip < 200; trip++) {
                            Threads.assertWithin(
                                    Service.LIMIT, () -> link.near().roundTrip("x"));
                            Thread.sleep(1);
                        }
                    }));
        }
    }

    @Scenario
    static void busyConnectionsDoNotShutOutOthers() throws Exception {
        List<Endpoint> clients = new ArrayList<>();
        try (EchoServer server = new EchoServer()) {
            while (clients.size() < 1000) {
                clients.add(server.connect());
            }
            Background load = Background.virtual(
                    clients.size(), index -> clients.get(index).roundTrip("x"));
            load.during(() -> {
                Thread.sleep(500);
                Threads.assertWithin(Service.LIMIT, load::awaitProgress);
                Service.assertResponsive();
            });
        }
        for (Endpoint client : clients) {
            client.close();
        }
    }

    /** Before JDK 24 a timed {@code Object.wait} holds its carrier. */
    @Scenario(seconds = 40)
    static void aBurstOfBlockedTasksDoesNotGetAnOsThreadEach() throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        threads.resetPeakThreadCount();
        int tasks = 5120;
        Threads.inParallel(tasks, index -> {
            Object reply = new Object();
            synchronized (reply) {
                reply.wait(100);
            }
        });
        assertTrue(threads.getPeakThreadCount() <= tasks / 5, threads.getPeakThreadCount() + " OS threads");
    }
}
