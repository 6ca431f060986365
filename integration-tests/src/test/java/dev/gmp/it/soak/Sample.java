package dev.gmp.it.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.gmp.it.scenario.OsThread;
import dev.gmp.it.scenario.Threads;
import java.lang.management.ManagementFactory;

/** What the process holds at one moment. */
record Sample(long heapKb, long descriptors, long osThreads) {
    static Sample take() {
        var os = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return new Sample(
                Threads.liveHeap() / 1024,
                os.getOpenFileDescriptorCount(),
                OsThread.all().size());
    }
}
