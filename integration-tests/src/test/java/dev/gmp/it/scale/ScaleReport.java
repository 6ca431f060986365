package dev.gmp.it.scale;

import dev.gmp.it.Jvm;
import dev.gmp.it.scale.ParkedThreads.Cost;
import dev.gmp.it.scale.ParkedThreads.Wait;
import java.util.function.UnaryOperator;

/** Prints stock beside gmp for up to a million parked threads and 10,000 connections. docs/testing.md has the command. */
final class ScaleReport {
    private ScaleReport() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("JDK " + Runtime.version() + "; each pair is stock, then gmp");
        System.out.println("wait       threads   bytes a thread   ratio   KB retained     ns a thread");
        for (Wait wait : Wait.values()) {
            for (int count : new int[] {100_000, 300_000, 1_000_000}) {
                Cost stock = ParkedThreads.measure(count, wait, Jvm::stock);
                Cost gmp = ParkedThreads.measure(count, wait, UnaryOperator.identity());
                System.out.printf(
                        "%-8s %,9d %8d %7d %7.2f %6d %6d %7d %7d%n",
                        wait,
                        count,
                        stock.parkedBytes() / count,
                        gmp.parkedBytes() / count,
                        (double) gmp.parkedBytes() / stock.parkedBytes(),
                        stock.retainedBytes() / 1024,
                        gmp.retainedBytes() / 1024,
                        stock.millis() * 1_000_000 / count,
                        gmp.millis() * 1_000_000 / count);
            }
        }
        for (int count : new int[] {1_000, 10_000}) {
            System.out.printf(
                    "%,d live connections, 5 round trips on each: %d ms, %d ms%n",
                    count,
                    LiveConnections.measure(count, Jvm::stock),
                    LiveConnections.measure(count, UnaryOperator.identity()));
        }
    }
}
