package dev.gmp.linux;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A lock-free table from number to {@link Descriptor}, in pages made on demand. */
final class Descriptors {
    private static final int PAGE = 4096;
    private static final int PAGES = 4096;

    private final AtomicReferenceArray<@Nullable AtomicReferenceArray<@Nullable Descriptor>> pages =
            new AtomicReferenceArray<>(PAGES);

    @Nullable
    Descriptor find(int fd) {
        AtomicReferenceArray<@Nullable Descriptor> page = fd < 0 || fd >= PAGE * PAGES ? null : pages.get(fd / PAGE);
        return page == null ? null : page.get(fd % PAGE);
    }

    Descriptor get(int fd) throws IOException {
        Descriptor descriptor;
        while ((descriptor = find(fd)) == null) {
            if (fd < 0 || fd >= PAGE * PAGES) {
                throw new IOException("Cannot wait for descriptor " + fd + ": the limit is " + PAGE * PAGES);
            }
            AtomicReferenceArray<@Nullable Descriptor> page = pages.get(fd / PAGE);
            if (page == null) {
                pages.compareAndSet(fd / PAGE, null, new AtomicReferenceArray<>(PAGE));
            } else {
                page.compareAndSet(fd % PAGE, null, new Descriptor());
            }
        }
        return descriptor;
    }

    int countWaiters() {
        int waiters = 0;
        for (int first = 0; first < PAGE * PAGES; first += PAGE) {
            int end = pages.get(first / PAGE) == null ? first : first + PAGE;
            for (int fd = first; fd < end; fd++) {
                Descriptor descriptor = find(fd);
                if (descriptor != null) {
                    waiters += (descriptor.readable.hasWaiter() ? 1 : 0) + (descriptor.writable.hasWaiter() ? 1 : 0);
                }
            }
        }
        return waiters;
    }
}
