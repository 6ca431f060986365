package dev.gmp.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/**
 * Speaks to whoever started the service, over standard input and output and on a platform thread, so that it answers
 * while virtual threads starve. Each line is answered with the progress of /cpu. The line "cancel" makes /cpu return
 * at once until the next line. The service ends with its input.
 */
public final class Control {
    private Control() {}

    public static void serve(int port) {
        System.out.println("reply " + port);
        Thread.ofPlatform().name("control").start(() -> {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
                Computation.setCancelled(line.equals("cancel"));
                System.out.println("reply " + Computation.progress());
            });
            System.exit(0);
        });
    }
}
