package dev.gmp.it.live;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Writes each entry of a journal on a thread of its own, and assumes that threads run in the order of their start. */
final class OrderingBug {
    private OrderingBug() {}

    public static void main(String[] arguments) {
        List<Integer> entries = IntStream.range(0, 50).boxed().toList();
        List<Integer> journal = new CopyOnWriteArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            entries.forEach(entry -> threads.execute(() -> journal.add(entry)));
        }
        System.out.println(journal.equals(entries) ? "passed" : "failed");
    }
}
