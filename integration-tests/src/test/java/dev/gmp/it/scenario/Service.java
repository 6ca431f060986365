package dev.gmp.it.scenario;

import java.time.Duration;
import java.util.concurrent.Semaphore;

/** What a service needs of its scheduler: new threads, timers, wake-ups and sockets. */
public final class Service {
    /** Generous: hundreds of times what a request takes, but far below "never". */
    public static final Duration LIMIT = Duration.ofSeconds(3);

    private Service() {}

    /** Fails unless each of several requests from outside is served within {@link #LIMIT}. */
    public static void assertResponsive() throws Exception {
        try (Link link = Transport.SOCKET.link()) {
            for (int i = 0; i < 5; i++) {
                Threads.assertWithin(LIMIT, () -> request(link));
            }
        }
    }

    private static void request(Link link) throws Exception {
        Semaphore reading = new Semaphore(0);
        Worker handler = Worker.virtual(() -> {
            Thread.sleep(1);
            Threads.runVirtual(Thread::yield);
            reading.release();
            link.far().send(link.far().receive());
        });
        reading.acquire();
        Thread.sleep(2);
        link.near().roundTrip("x");
        handler.join();
    }
}
