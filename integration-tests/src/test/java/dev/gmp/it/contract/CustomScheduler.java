package dev.gmp.it.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.gmp.it.Carriers;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.lang.reflect.Constructor;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Virtual threads on a scheduler of the application's own, as Quarkus and Micronaut make them by reflection. */
final class CustomScheduler {
    private static final Executor CARRIERS = Executors.newFixedThreadPool(
            2, Thread.ofPlatform().name("custom").daemon().factory());

    private CustomScheduler() {}

    @Scenario
    static void itsThreadsAndTheirChildrenStayOnIt() throws Exception {
        custom(() -> Stress.repeat(4, () -> {
                    Stress.jitter();
                    Threads.assertLasts(Duration.ofMillis(1), () -> Thread.sleep(1));
                    assertEquals("custom", Carriers.current());
                }))
                .join();
    }

    @Scenario
    static void itsThreadsWakeAndAreWokenByOrdinaryOnes() throws Exception {
        Semaphore asked = new Semaphore(0);
        Semaphore answered = new Semaphore(0);
        Object monitor = new Object();
        Worker answering = custom(() -> {
            while (true) {
                asked.acquire();
                synchronized (monitor) {
                    monitor.notify();
                }
                assertEquals("custom", Carriers.current());
                answered.release();
            }
        });
        Stress.repeat(1, () -> {
            synchronized (monitor) {
                asked.release();
                monitor.wait();
            }
            answered.acquire();
            assertNotEquals("custom", Carriers.current());
        });
        answering.interrupt().joinFailing(InterruptedException.class);
    }

    @Scenario(with = {"SOCKET", "CHANNEL"})
    static void aSocketMovesBetweenTheSchedulers(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            link.whileEchoing(() -> Stress.repeat(() -> {
                custom(() -> {
                            link.near().roundTrip("custom");
                            assertEquals("custom", Carriers.current());
                        })
                        .join();
                Threads.runVirtual(() -> link.near().roundTrip("default"));
            }));
        }
    }

    /** No thread of the default scheduler runs meanwhile, so nothing else makes it look at the network. */
    @Scenario
    static void itsSocketsWorkWhileTheDefaultSchedulerIsIdle() throws Exception {
        try (Link link = Transport.SOCKET.link()) {
            Worker echo = custom(link.far()::echo);
            Stress.repeat(() -> {
                Thread.sleep(Stress.random(30));
                link.near().roundTrip("x");
            });
            echo.awaitBlocked();
            link.far().close();
            echo.joinFailing(SocketException.class);
        }
    }

    @Scenario
    static void itsSocketTimeoutsFire() throws Exception {
        try (Link link = Transport.SOCKET.link()) {
            link.near().socket().setSoTimeout(5);
            custom(link.near()::receive).joinFailing(SocketTimeoutException.class);
        }
    }

    private static Worker custom(Job job) throws ReflectiveOperationException {
        Constructor<?> constructor =
                Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder").getDeclaredConstructor(Executor.class);
        constructor.setAccessible(true);
        return Worker.on((Thread.Builder) constructor.newInstance(CARRIERS), job);
    }
}
