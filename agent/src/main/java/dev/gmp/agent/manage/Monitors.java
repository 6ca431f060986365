package dev.gmp.agent.manage;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who waits for whose monitor. The JDK's public API tells this of platform threads only. */
interface Monitors {
    /** For a BLOCKED thread; null if it waits no longer, or the holder is not one of those surveyed. */
    @Nullable
    Wait waitOf(Thread blocked);

    /** Learns what it needs about possible holders, which {@code threads} visits. */
    static Monitors survey(Consumer<Consumer<Thread>> threads) {
        return Runtime.version().feature() == 21 ? new Jdk21Monitors() : new Jdk25Monitors(threads);
    }
}
