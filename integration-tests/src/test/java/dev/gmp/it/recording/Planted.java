package dev.gmp.it.recording;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Troublemakers for the forked programs, which the reports must name. */
final class Planted {
    /** Markup, quotes, a terminal escape, and the places that a page's template fills in. */
    static final String HOSTILE_NAME =
            "</script><script>document.title='owned'</script><img src=x onerror=alert(1)> \"' \u001b[31m /*DATA*/ %s";

    private Planted() {}

    static final class Thumbnail {
        static volatile long pixels;

        private Thumbnail() {}

        /** A stall of the whole JVM does not count, or the thread could end before anyone had seen it. */
        static void render(Duration time) {
            long last = System.nanoTime();
            for (long left = time.toNanos(); left > 0; pixels = left) {
                long now = System.nanoTime();
                left -= Math.min(now - last, 10_000_000);
                last = now;
            }
        }
    }

    /** A class initialiser pins its thread on every JDK. */
    static final class LegacyDriver {
        static final Duration CONNECTING = connect();

        private LegacyDriver() {}

        static Duration load() {
            return CONNECTING;
        }

        private static Duration connect() {
            Duration time = Duration.ofMillis(300);
            try {
                Thread.sleep(time);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            return time;
        }
    }

    static final class Inbox {
        private static final CountDownLatch NEVER = new CountDownLatch(1);

        private Inbox() {}

        static void awaitReply() {
            try {
                NEVER.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** Keeps a thread wanting a P, without which a hog may keep its own. Ends when interrupted. */
    static Thread startTicker() {
        return Thread.ofVirtual().name("ticker").start(Planted::tick);
    }

    /** Starts threads that never wake, and returns once they are parked. */
    static void leak(int threads) {
        for (int i = 0; i < threads; i++) {
            Thread thread = Thread.startVirtualThread(Inbox::awaitReply);
            while (thread.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(10_000);
            }
        }
    }

    private static void tick() {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(2_000_000);
        }
    }
}
