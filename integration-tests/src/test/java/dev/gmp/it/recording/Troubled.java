package dev.gmp.it.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Scanner;

/** A service with a hog, a pinned call and a leak. It prints "ready", and exits when it reads a line. */
final class Troubled {
    static final int RENDERINGS = 3;
    static final Duration RENDERING = Duration.ofMillis(250);
    static final int LEAKED = 300;

    private Troubled() {}

    @SuppressWarnings("ThreadBuilderNameWithPlaceholder") // the name is hostile on purpose
    public static void main(String[] args) throws InterruptedException {
        Planted.startTicker();
        Planted.leak(LEAKED);
        Thread.startVirtualThread(Planted.LegacyDriver::load).join();
        for (int i = 0; i < RENDERINGS; i++) {
            Thread.ofVirtual()
                    .name(Planted.HOSTILE_NAME)
                    .start(() -> Planted.Thumbnail.render(RENDERING))
                    .join();
        }
        System.out.println("ready");
        new Scanner(System.in, UTF_8).nextLine();
    }
}
