package dev.gmp.agent.manage;

import dev.gmp.agent.Options;
import dev.gmp.agent.runtime.Installation;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Opens the ways in. It runs in premain, so each is a small stub that loads the rest when it is first used. */
public final class Management {
    private Management() {}

    public static void start(Installation installation, Options options, Consumer<String> shortfall) {
        Metrics metrics = new Metrics(installation.scheduler());
        installation.onPlatformMBeanServer(new Consumer<>() {
            @Override
            public void accept(Object server) {
                SchedulerBean.register(server, metrics);
            }
        });
        try {
            Class.forName("dev.gmp.launcher.ApiBridge", true, ClassLoader.getSystemClassLoader())
                    .getMethod("publish", Supplier.class)
                    .invoke(null, new ApiBackend(installation, metrics));
            AgentProperties.install(installation);
        } catch (ReflectiveOperationException e) {
            shortfall.accept("the threads and top commands, or dev.gmp.Gmp, cannot reach the scheduler: " + e);
        }
        if (options.schedtraceNanos() > 0) {
            startThread("gmp-schedtrace", new SchedTrace(installation, options));
        }
    }

    /** A platform thread, which runs whatever the Ps are doing, and keeps nothing of the caller's alive. */
    static void startThread(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        thread.start();
    }
}
