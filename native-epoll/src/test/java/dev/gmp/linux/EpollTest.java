package dev.gmp.linux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.scheduler.Poller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The scheduler's side. A wait of {@link Long#MAX_VALUE} that does not end fails by the time limit on all tests. */
class EpollTest {
    private final Epoll epoll = new Epoll();
    private final Poller.Session session = epoll.openSession();

    EpollTest() throws IOException {}

    @AfterEach
    void closeSession() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 300_000, 20_000_000})
    void aWaitLastsItsTime(long nanos) {
        long began = System.nanoTime();
        epoll.await(nanos);
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(nanos);
    }

    @Test
    void interruptsEndTheNextWaitAndOnlyThat() throws Exception {
        epoll.interrupt();
        epoll.interrupt();
        assertThat(session.collect()).as("events for an M that polls").isZero();
        epoll.await(Long.MAX_VALUE);

        Call<?> second = Call.of(() -> epoll.await(Long.MAX_VALUE)).assertBlocks();
        epoll.interrupt();
        second.get();
    }

    @ParameterizedTest
    @EnumSource
    void anEdgeEndsTheWatchAndIsCollectedOnce(Link.Kind kind) throws Exception {
        try (Link link = Link.open(kind)) {
            assertThat(epoll.inUse()).isFalse();
            epoll.register(link.inFd());
            assertThat(epoll.inUse()).isTrue();
            // A socket starts out writable.
            session.collect();
            Call<?> watch = Call.of(() -> epoll.await(Long.MAX_VALUE)).assertBlocks();

            link.write(1);
            watch.get();
            assertThat(epoll.hasEvents()).isTrue();
            assertThat(session.collect()).isOne();
            assertThat(epoll.hasEvents()).as("though the byte is unread").isFalse();
            assertThat(session.collect()).isZero();

            epoll.register(link.inFd());
            assertThat(session.collect()).as("after registering again").isOne();
        }
    }

    @Test
    void moreEventsThanOneBatchEachReachTheirOwnDescriptor() throws IOException {
        List<Link> links = new ArrayList<>();
        try {
            for (int i = 0; i < 300; i++) {
                Link link = Link.open(Link.Kind.PIPE);
                links.add(link);
                epoll.descriptors.get(link.inFd()).readable.enlist(new Thread(() -> {}));
                epoll.register(link.inFd());
                link.write(i % 2);
            }
            assertThat(epoll.waiters()).isEqualTo(300);
            while (session.collect() > 0) {
                session.deliver();
            }
            for (int i = 0; i < links.size(); i++) {
                Readiness readable = epoll.descriptors.get(links.get(i).inFd()).readable;
                assertThat(readable.hasWaiter()).as("pipe %d waits", i).isEqualTo(i % 2 == 0);
            }
        } finally {
            for (Link link : links) {
                link.close();
            }
        }
    }
}
