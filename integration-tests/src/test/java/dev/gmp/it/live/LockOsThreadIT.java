package dev.gmp.it.live;

import static dev.gmp.it.live.Programs.await;
import static dev.gmp.it.live.Programs.spawn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.jna.Function;
import dev.gmp.Gmp;
import dev.gmp.OsThreadLock;
import dev.gmp.it.scenario.Background;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("try")
class LockOsThreadIT {
    /** With one P, every wait below ends only if the locked thread's P serves others meanwhile. */
    @ParameterizedTest
    @ValueSource(strings = {"procs=1", "procs=4"})
    void aLockedThreadHasOneOsThreadToItself(String options) throws Exception {
        Programs.withLibrary(Locker.class)
                .libraries(Function.class)
                .flags("--enable-native-access=ALL-UNNAMED")
                .agent(options)
                .run()
                .assertSuccess();
    }

    static final class Locker {
        private static final Function GETTID = Function.getFunction("c", "gettid");
        private static final Map<Integer, Thread> OWNERS = new ConcurrentHashMap<>();
        private static final ReentrantLock LOCK = new ReentrantLock();
        private static final Object MONITOR = new Object();

        private static volatile boolean done;

        public static void main(String[] arguments) throws Exception {
            List<Future<?>> bystanders = spawnMany(8, Locker::standBy);
            for (Future<?> locker : spawnMany(3, Locker::blockInEveryWay)) {
                locker.get();
            }
            spawn(Locker::nest).get();
            spawn(Locker::refuseAnotherThreadsClose).get();
            spawn(Locker::moveAgainOnceUnlocked).get();
            passStateToAChildBesideHogs();

            int abandoned = spawn(() -> {
                        var unused = Gmp.lockOsThread();
                        return claim();
                    })
                    .get();
            await(() -> Files.notExists(Path.of("/proc/self/task/" + abandoned)));

            done = true;
            for (Future<?> bystander : bystanders) {
                bystander.get();
            }
        }

        private static Void standBy() throws InterruptedException {
            while (!done) {
                assertThat(OWNERS.get(gettid()))
                        .as("the owner of this OS thread")
                        .isNull();
                sleepUnderLocks();
                Gmp.gosched();
            }
            return null;
        }

        private static Void blockInEveryWay() throws Exception {
            try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                    OsThreadLock lock = Gmp.lockOsThread()) {
                int tid = claim();
                for (int round = 0; round < 10; round++) {
                    Thread.sleep(1);
                    assertThat(gettid()).as("after a sleep").isEqualTo(tid);
                    Gmp.gosched();
                    assertThat(gettid()).as("after a yield").isEqualTo(tid);
                    sleepUnderLocks();
                    assertThat(gettid()).as("after contended locks").isEqualTo(tid);
                    synchronized (MONITOR) {
                        MONITOR.wait(1);
                    }
                    assertThat(gettid()).as("after Object.wait").isEqualTo(tid);
                    readFromPeer(listener);
                    assertThat(gettid()).as("after socket waits").isEqualTo(tid);
                }
                OWNERS.remove(tid);
            }
            return null;
        }

        private static Void nest() throws InterruptedException {
            try (OsThreadLock outer = Gmp.lockOsThread()) {
                int tid = claim();
                OsThreadLock inner = Gmp.lockOsThread();
                inner.close();
                inner.close();
                assertStaysOn(tid);
            }
            return null;
        }

        private static Void refuseAnotherThreadsClose() throws Exception {
            try (OsThreadLock lock = Gmp.lockOsThread()) {
                int tid = claim();
                assertThat(spawn(() -> catchThrowable(lock::close)).get())
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("the thread that took it");
                assertStaysOn(tid);
            }
            return null;
        }

        /** A parked thread names a carrier only while it is still tied to one. */
        private static Void moveAgainOnceUnlocked() throws Exception {
            Gmp.lockOsThread().close();
            Thread self = Thread.currentThread();
            return spawn(() -> {
                        await(() -> self.getState() == Thread.State.WAITING
                                && !self.toString().contains("@gmp-m-"));
                        return (Void) null;
                    })
                    .get();
        }

        /** The thread ends locked, since the flag that it sets cannot be cleared. */
        private static void passStateToAChildBesideHogs() throws Exception {
            Background.hogs(6)
                    .awaitProgress()
                    .during(() -> spawn(() -> {
                                var unused = Gmp.lockOsThread();
                                Object[] noNewPrivileges = {38, 1L, 0L, 0L, 0L};
                                assertThat(Function.getFunction("c", "prctl").invokeInt(noNewPrivileges))
                                        .isZero();
                                Thread.sleep(50);
                                Process child = new ProcessBuilder("cat", "/proc/self/status").start();
                                assertThat(child.inputReader(UTF_8).lines())
                                        .contains("NoNewPrivs:\t1")
                                        .containsAnyElementsOf(Files.readAllLines(Path.of("/proc/self/status")).stream()
                                                .filter(line -> line.startsWith("Cpus_allowed_list"))
                                                .toList());
                                return null;
                            })
                            .get());
        }

        private static void assertStaysOn(int tid) throws InterruptedException {
            for (int round = 0; round < 20; round++) {
                Thread.sleep(1);
                assertThat(gettid()).isEqualTo(tid);
            }
            OWNERS.remove(tid);
        }

        private static void sleepUnderLocks() throws InterruptedException {
            LOCK.lock();
            try {
                Thread.sleep(0, 100_000);
            } finally {
                LOCK.unlock();
            }
            synchronized (MONITOR) {
                Thread.sleep(0, 100_000);
            }
        }

        private static void readFromPeer(ServerSocket listener) throws Exception {
            Future<?> peer = spawn(() -> {
                try (Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort())) {
                    Thread.sleep(1);
                    socket.getOutputStream().write(42);
                    return null;
                }
            });
            try (Socket socket = listener.accept()) {
                assertThat(socket.getInputStream().read()).isEqualTo(42);
            }
            peer.get();
        }

        private static List<Future<?>> spawnMany(int count, Callable<?> work) {
            List<Future<?>> started = new ArrayList<>();
            while (started.size() < count) {
                started.add(spawn(work));
            }
            return started;
        }

        private static int claim() {
            int tid = gettid();
            assertThat(OWNERS.put(tid, Thread.currentThread())).isNull();
            return tid;
        }

        private static int gettid() {
            return GETTID.invokeInt(new Object[0]);
        }
    }
}
