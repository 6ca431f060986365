package dev.gmp.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gmp.scheduler.Poller;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The waiting threads' side, with the test's own thread as the M that polls. */
class WaitsTest {
    private static final int CHUNK = 1 << 16;

    private final Epoll epoll = new Epoll();
    private final Waits waits = new Waits(epoll);
    private final Poller.Session session = epoll.openSession();
    private Link link;

    WaitsTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        session.close();
        if (link != null) {
            link.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReaderWakesForEachMessageAndForTheEnd(Link.Kind kind) throws Exception {
        link = Link.open(kind);
        for (int size = 1; size <= 3; size++) {
            assertMessageWakesReader(link, size);
        }
        Call<Integer> reader = parkedReader(link);
        link.out().close();
        assertThat(pollUntilDone(reader)).isEqualTo(-1);
        assertThat(epoll.waiters()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aWriterWakesWhenThereIsRoom(Link.Kind kind) throws Exception {
        link = Link.open(kind);
        Call<Integer> writer = parkedWriter();
        Call.until("the writer goes on", () -> {
            link.read(16 * CHUNK);
            poll();
            return writer.isDone();
        });
        assertThat(writer.get()).isPositive();
    }

    @Test
    void aWriterWakesWhenTheReaderHasGone() throws Exception {
        link = Link.open(Link.Kind.PIPE);
        Call<Integer> writer = parkedWriter();
        link.in().close();
        assertThatThrownBy(() -> pollUntilDone(writer)).hasCauseInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @EnumSource
    void anEdgeThatIsDeliveredBeforeTheWaitIsKept(Link.Kind kind) throws Exception {
        link = Link.open(kind);
        assertMessageWakesReader(link, 1);
        link.write(1);
        deliverOneEvent();
        pollUntilDone(Call.start(() -> awaitReadable(0, true)));
    }

    @Test
    void aWaitEndsWithItsTimeOrAtOnceIfTheChannelIsClosed() throws IOException {
        link = Link.open(Link.Kind.PIPE);
        awaitReadable(1_000_000, true);
        awaitReadable(0, false);
        assertThat(epoll.waiters()).isZero();
    }

    @Test
    void wakingEndsTheWaitInItsOwnDirectionOnly() throws Exception {
        link = Link.open(Link.Kind.PIPE);
        Call<?> wait = parked(Call.start(() -> awaitReadable(0, true)));
        waits.wake(link.inFd(), true);
        wait.assertBlocks();
        waits.wake(link.inFd(), false);
        wait.get();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNumberThatNowStandsForAnotherFileIsRegisteredAgain(boolean sameOwner) throws Exception {
        link = Link.open(Link.Kind.PIPE);
        Link first = link;
        int number = first.inFd();
        assertMessageWakesReader(first, 1);
        // Another thread of the JVM may take the number for a moment.
        Call.until("the number is used again", () -> {
            link.close();
            link = Link.open(Link.Kind.PIPE);
            return link.inFd() <= number;
        });
        assumeTrue(link.inFd() == number, "a lower number came free");
        if (sameOwner) {
            waits.forget(number);
        }
        assertMessageWakesReader(sameOwner ? first : link, 2);
    }

    @Test
    void afterAShortReadTheReaderWaitsWithoutTrying() throws Exception {
        link = Link.open(Link.Kind.TCP);
        assertMessageWakesReader(link, 1);
        waits.drained(link.inFd(), link);
        Call<?> wait = parked(Call.of(() -> waits.awaitIfDrained(link.inFd(), link, 0)));
        link.write(1);
        pollUntilDone(wait);
        // The next read may not be short, so this one does not wait.
        waits.awaitIfDrained(link.inFd(), link, 0);
    }

    /** The last bytes and the end of the stream come as one edge, and no other follows. */
    @Test
    void aShortReadProvesNothingOnceThePeerHasClosed() throws Exception {
        link = Link.open(Link.Kind.TCP);
        assertMessageWakesReader(link, 1);
        link.write(1);
        link.out().close();
        Call.until("the close is seen", () -> {
            poll();
            return epoll.descriptors.get(link.inFd()).unusual;
        });
        waits.awaitIfDrained(link.inFd(), link, 0);
        assertThat(link.read(CHUNK)).isOne();
        waits.drained(link.inFd(), link);
        waits.awaitIfDrained(link.inFd(), link, 0);
        assertThat(link.read(CHUNK)).isEqualTo(-1);
    }

    @Test
    void aShortReadOfAnotherFileIsNotHeeded() throws Exception {
        link = Link.open(Link.Kind.TCP);
        assertMessageWakesReader(link, 1);
        waits.drained(link.inFd(), new Object());
        waits.awaitIfDrained(link.inFd(), link, 0);
        waits.drained(link.inFd(), link);
        waits.awaitIfDrained(link.inFd(), new Object(), 0);
        assertThat(epoll.waiters()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 16_000_000, Integer.MAX_VALUE})
    void aNumberThatIsNoDescriptorIsRefused(int fd) {
        assertThatThrownBy(() -> waits.await(fd, this, false, 0, () -> true)).isInstanceOf(IOException.class);
        assertThat(epoll.waiters()).isZero();
    }

    private void assertMessageWakesReader(Object owner, int size) throws Exception {
        Call<Integer> reader = parkedReader(owner);
        link.write(size);
        assertThat(pollUntilDone(reader)).isEqualTo(size);
    }

    private Call<Integer> parkedReader(Object owner) {
        return parked(Call.start(() -> {
            int count;
            while ((count = link.read(CHUNK)) == 0) {
                waits.await(link.inFd(), owner, false, 0, () -> true);
            }
            return count;
        }));
    }

    /** Fills the buffers until it has to wait, and returns what its first write after that took. */
    private Call<Integer> parkedWriter() {
        return parked(Call.start(() -> {
            boolean waited = false;
            while (true) {
                int count = link.write(CHUNK);
                if (count == 0) {
                    waits.await(link.outFd(), link, true, 0, () -> true);
                    waited = true;
                } else if (waited) {
                    return count;
                }
            }
        }));
    }

    private boolean awaitReadable(long nanos, boolean open) throws IOException {
        waits.await(link.inFd(), link, false, nanos, () -> open);
        return true;
    }

    private <T> Call<T> parked(Call<T> call) {
        Call.until("the thread waits", () -> epoll.waiters() == 1);
        return call;
    }

    private <T> T pollUntilDone(Call<T> call) throws Exception {
        Call.until("the thread goes on", () -> {
            poll();
            return call.isDone();
        });
        return call.get();
    }

    private void deliverOneEvent() {
        Call.until("the kernel has an event", epoll::hasEvents);
        poll();
    }

    private void poll() {
        session.collect();
        session.deliver();
    }
}
