package dev.gmp.linux;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gmp.scheduler.Kernel;
import java.util.ArrayList;
import java.util.List;

/** Thread clocks, states, priorities and CPU masks. None of it needs a privilege. */
public final class LinuxKernel implements Kernel {
    private static final long GETTID = Libc.X86 ? 186 : 178;

    /** Room for 8,192 CPUs, the kernel's own limit. */
    private static final int MASK_WORDS = 128;

    /** Enough of /proc/PID/stat for the id, the name and the state. */
    private static final int STAT_HEAD = 48;

    private final SchedulingAttributes attributes = new SchedulingAttributes();

    // Sysmon's.
    private final long[] allowedCpus = new long[MASK_WORDS];
    private final long[] chosenCpus = new long[MASK_WORDS];
    private final Libc.Block stat = new Libc.Block(STAT_HEAD);

    public LinuxKernel() {}

    /** A sentence for each part of preemption that this kernel lacks or refuses. Not for use once sysmon runs. */
    public List<String> missingSteps() {
        List<String> missing = new ArrayList<>();
        if (new LinuxThread().state() == 0) {
            missing.add("/proc cannot be read, so a thread that waits for a CPU may be taken for a blocked one");
        }
        if (!attributes.canDemote()) {
            missing.add("hogs cannot be demoted: the process's scheduling policy or nice value leaves no room");
        }
        if (!attributes.hasSlices()) {
            missing.add("the kernel has no per-thread time slices (Linux 6.12), so wake-ups beside hogs are slower");
        }
        if (!readAllowedCpus() || Libc.sched_setaffinity(0, MASK_WORDS * Long.BYTES, allowedCpus) != 0) {
            missing.add("carriers cannot be confined: the kernel refuses sched_setaffinity");
        }
        return missing;
    }

    @Override
    public OsThread currentThread() {
        return new LinuxThread();
    }

    /** Starts from the CPU that the kernel has put sysmon on, so that the containers of a host do not all choose alike. */
    @Override
    public boolean beginConfinement(int cpus) {
        if (!readAllowedCpus()) {
            return false;
        }
        int allowed = 0;
        for (int word = 0; word < MASK_WORDS; word++) {
            allowed += Long.bitCount(allowedCpus[word]);
            chosenCpus[word] = 0;
        }
        int cpu = Math.max(0, Libc.sched_getcpu());
        for (int chosen = 0; chosen < cpus && cpus < allowed; cpu = (cpu + 1) % (MASK_WORDS * Long.SIZE)) {
            long bit = allowedCpus[cpu / Long.SIZE] & (1L << (cpu % Long.SIZE));
            chosenCpus[cpu / Long.SIZE] |= bit;
            chosen += Long.bitCount(bit);
        }
        return cpus < allowed;
    }

    @Override
    public void endConfinement() {}

    private boolean readAllowedCpus() {
        return Libc.sched_getaffinity(0, MASK_WORDS * Long.BYTES, allowedCpus) == 0;
    }

    /** Known by its id alone, which unlike a {@code pthread_t} is harmless to use after the thread has ended. */
    private final class LinuxThread implements OsThread {
        private final int tid = (int) Libc.syscall(GETTID, 0, new int[0], 0, 0);
        private final byte[] statPath = ("/proc/self/task/" + tid + "/stat\0").getBytes(US_ASCII);

        /** The thread and sysmon may both fill it at once, with nearly the same time. */
        private final long[] time = new long[2];

        @Override
        public long cpuNanos() {
            // MAKE_THREAD_CPUCLOCK(tid, CPUCLOCK_SCHED)
            Libc.clock_gettime((~tid << 3) | 6, time);
            return time[0] * Libc.NANOS_PER_SECOND + time[1];
        }

        @Override
        public boolean isAsleep() {
            long before = cpuNanos();
            // The clock of a thread that is on a CPU moves between any two readings.
            return cpuNanos() == before && state() != 'R';
        }

        /** The state letter, or 0 if it cannot be read. */
        byte state() {
            int fd = Libc.open(statPath, Libc.CLOEXEC);
            if (fd < 0) {
                return 0;
            }
            int length = (int) Libc.read(fd, stat.address, STAT_HEAD);
            Libc.close(fd);
            for (int nameEnd = length - 3; nameEnd >= 0; nameEnd--) {
                if (stat.bytes.get(nameEnd) == ')') {
                    return stat.bytes.get(nameEnd + 2);
                }
            }
            return 0;
        }

        @Override
        public void setPriority(int demotion, boolean prompt) {
            attributes.apply(tid, demotion, prompt);
        }

        @Override
        public void setConfined(boolean confined) {
            // Read again, since the process may have been given other CPUs meanwhile.
            if (confined || readAllowedCpus()) {
                Libc.sched_setaffinity(tid, MASK_WORDS * Long.BYTES, confined ? chosenCpus : allowedCpus);
            }
        }
    }
}
