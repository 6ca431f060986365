package dev.gmp.it.scenario;

import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** The C library through JNI, as an application's native library would reach it. */
public interface Libc extends Library {
    Libc C = Native.load("c", Libc.class);

    int RLIMIT_NPROC = 6;
    int RLIMIT_NOFILE = 7;

    interface Comparison extends Callback {
        int invoke(Pointer left, Pointer right);
    }

    int usleep(int micros);

    int getpriority(int which, int who);

    void qsort(byte[] base, long count, long size, Comparison comparison);

    int mkfifo(String path, int mode);

    int getrlimit(int resource, long[] softAndHard);

    int setrlimit(int resource, long[] softAndHard);

    /** Runs a job in a callback from C, where a virtual thread is pinned to its carrier on every JDK. */
    static void inCallback(Job job) throws Exception {
        Throwable[] failure = new Throwable[1];
        C.qsort(new byte[2], 2, 1, (left, right) -> {
            try {
                job.run();
            } catch (Throwable t) {
                failure[0] = t;
            }
            return 0;
        });
        if (failure[0] != null) {
            throw Worker.rethrow(failure[0]);
        }
    }

    /** Runs a job with one of the process's soft limits lowered. */
    static void withLimit(int resource, long limit, Job job) throws Exception {
        long[] usual = new long[2];
        if (C.getrlimit(resource, usual) != 0 || C.setrlimit(resource, new long[] {limit, usual[1]}) != 0) {
            throw new AssertionError("cannot lower limit " + resource + ": errno " + Native.getLastError());
        }
        try {
            job.run();
        } finally {
            C.setrlimit(resource, usual);
        }
    }
}
