package dev.gmp.agent.runtime;

import dev.gmp.agent.Preloader;
import dev.gmp.agent.vm.VmFlags;
import dev.gmp.linux.Epoll;
import dev.gmp.linux.JvmExit;
import dev.gmp.linux.LinuxKernel;
import dev.gmp.linux.TimerAlarm;
import dev.gmp.scheduler.Alarm;
import dev.gmp.scheduler.BlindKernel;
import dev.gmp.scheduler.Kernel;
import dev.gmp.scheduler.ParkingAlarm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** The parts of the scheduler that need the native library, or their plain Java stand-ins if it will not load. */
final class NativeParts implements Runnable {
    /** The JDK uses the first three of its ten slots. */
    private static final int LAST_HOOK_SLOT = 9;

    final List<String> missingSteps = new ArrayList<>();
    Kernel kernel = new BlindKernel();
    Alarm alarm = new ParkingAlarm();

    @Nullable
    Epoll epoll;

    /** Why the stand-ins are in use. */
    @Nullable
    String failure;

    private final boolean netpoll;

    NativeParts(boolean netpoll) {
        this.netpoll = netpoll;
    }

    @Override
    public void run() {
        try {
            Preloader.preload("dev.gmp.linux");
            LinuxKernel linux = new LinuxKernel();
            VmFlags flags = VmFlags.open();
            missingSteps.addAll(linux.missingSteps());
            if (flags == null) {
                missingSteps.add("carriers cannot be confined: this JVM's flags cannot be reached");
            }
            kernel = new SteadyCpuCount(linux, flags);
            alarm = new TimerAlarm();
            epoll = netpoll ? new Epoll() : null;

        } catch (IOException | RuntimeException | LinkageError e) {
            Throwable cause = e.getMessage() == null && e.getCause() != null ? e.getCause() : e;
            failure = "the native library did not load (" + cause.getMessage()
                    + "), so the JDK's pollers wait for sockets and hogs keep their priority";
            missingSteps.add("hogs cannot be demoted or confined without the native library");
        }
    }

    /** Not for a dry run: the slot can be taken only once. */
    void registerExitHook() {
        if (alarm instanceof TimerAlarm timer) {
            SharedSecrets.getJavaLangAccess().registerShutdownHook(LAST_HOOK_SLOT, false, new JvmExit(timer, epoll));
        }
    }
}
