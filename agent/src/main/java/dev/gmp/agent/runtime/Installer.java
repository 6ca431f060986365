package dev.gmp.agent.runtime;

import dev.gmp.agent.Options;
import dev.gmp.agent.Preloader;
import dev.gmp.agent.hooks.Hook;
import dev.gmp.agent.hooks.Hooks;
import dev.gmp.linux.Epoll;
import dev.gmp.scheduler.ParkingPoller;
import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.Consumer;
import jdk.internal.vm.GmpBridge;

/** Puts the scheduler in place of the JDK's, wholly or not at all. */
public final class Installer {
    private Installer() {}

    /**
     * Throws only while the stock scheduler is still in place.
     *
     * @param shortfall takes a sentence for each thing that the options ask for and do not get
     */
    public static Installation install(Options options, Instrumentation instrumentation, Consumer<String> shortfall) {
        NativeParts parts = new NativeParts(options.netpoll());
        // Loading JNA and hooking the JDK each take tens of milliseconds.
        Thread loader = new Thread(null, parts, "gmp-loader", 0, false);
        loader.start();

        Preloader.preload("dev.gmp.agent.hooks");
        Bridge bridge = new Bridge();
        // The hook on Thread.start runs from here on.
        Jdk.currentCarrier();
        GmpBridge.runtime = bridge;
        Hooks hooks = new Hooks(instrumentation);
        hooks.installNow(Hooks.essential(options.netpoll()));
        Scheduler scheduler;
        try {
            Preloader.preload("dev.gmp.scheduler");
            loader.join();
            Preloader.preload("dev.gmp.agent.runtime");
            parts.registerExitHook();
            scheduler = start(options, parts);
        } catch (InterruptedException | RuntimeException | Error e) {
            hooks.remove();
            throw new IllegalStateException("the scheduler did not start: " + e, e);
        }
        Epoll epoll = parts.epoll;
        bridge.activate(scheduler, epoll == null ? null : new Sockets(epoll));
        try {
            List<Hook> onDemand = Hooks.onDemand(epoll != null);
            hooks.add(onDemand);
            if (options.strict()) {
                // Most of these classes load later, when it is too late to refuse.
                Hooks.check(onDemand);
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            shortfall.accept("the scheduler runs without one of its hooks: " + e.getMessage());
        }
        if (parts.failure != null) {
            shortfall.accept(parts.failure);
        }
        return new Installation(scheduler, bridge, parts.missingSteps);
    }

    /** A dry run. Throws if the scheduler could not be installed, and reports what it would go without. */
    public static void check(Consumer<String> shortfall) {
        NativeParts parts = new NativeParts(true);
        parts.run();
        try {
            Hooks.check(Hooks.essential(true));
            try {
                Hooks.check(Hooks.onDemand(true));
            } catch (UnsupportedOperationException e) {
                shortfall.accept(String.valueOf(e.getMessage()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (parts.failure != null) {
            shortfall.accept(parts.failure);
        }
        parts.missingSteps.forEach(shortfall);
    }

    private static Scheduler start(Options options, NativeParts parts) {
        Settings settings = new Settings(
                options.procs(),
                !options.procsFixed(),
                options.maxCarriers(),
                options.sliceNanos(),
                options.preempt(),
                options.confine(),
                options.chaos(),
                Settings.QUEUE_CAPACITY,
                Settings.RETIRE_NANOS);
        Scheduler scheduler = new Scheduler(
                settings,
                new JvmHost(),
                parts.epoll == null ? new ParkingPoller() : parts.epoll,
                parts.kernel,
                parts.alarm);
        scheduler.start(ClassLoader.getSystemClassLoader());
        return scheduler;
    }
}
