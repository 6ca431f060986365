package dev.gmp.agent.runtime;

import dev.gmp.agent.vm.VmFlags;
import dev.gmp.scheduler.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * Hides confinement from {@code Runtime.availableProcessors()}, which counts the calling thread's CPUs unless the JVM's
 * {@code ActiveProcessorCount} is set. Without access to that flag, nothing is confined.
 */
final class SteadyCpuCount implements Kernel {
    private static final String FLAG = "ActiveProcessorCount";

    private final Kernel kernel;
    private final @Nullable VmFlags flags;
    private final int configured;

    SteadyCpuCount(Kernel kernel, @Nullable VmFlags flags) {
        this.kernel = kernel;
        this.flags = flags;
        configured = flags == null ? 0 : flags.getInt(FLAG);
    }

    @Override
    public OsThread currentThread() {
        return kernel.currentThread();
    }

    @Override
    public boolean beginConfinement(int cpus) {
        if (flags == null || !kernel.beginConfinement(cpus)) {
            return false;
        }
        flags.setInt(FLAG, Runtime.getRuntime().availableProcessors());
        return true;
    }

    @Override
    public void endConfinement() {
        kernel.endConfinement();
        if (flags != null) {
            flags.setInt(FLAG, configured);
        }
    }
}
