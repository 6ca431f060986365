package dev.gmp.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.cli.wire.Activity;
import dev.gmp.cli.wire.Census;
import dev.gmp.cli.wire.Census.Group;
import dev.gmp.cli.wire.Census.Member;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class CensusTextTest {
    private static final long MINUTE = 60_000_000_000L;

    @Test
    void aDeepStackIsCutAroundTheApplicationsFrame() {
        assertThat(text(20, group(Activity.WAITING, 1_000_000, "pay"))).isEqualTo("""
                JVM 7: 1,000,000 virtual threads in 1 group

                LEAK SUSPECT: 1,000,000 threads waiting in Cart.pay
                  oldest: #31 "worker", for 3.0 min; 1,000,000 have waited over 60 s
                      at java.util.concurrent.Jdk.park(Jdk.java:1)
                      at shop.Cart.pay(Cart.java:9)
                      ... 499 more
                """);
    }

    @Test
    void manyHogsDoNotHideALeak() {
        String text = text(
                1,
                group(Activity.TIMED_WAITING, 5000, "poll"),
                group(Activity.WAITING, 99, "take"),
                group(Activity.WAITING, 100, "pay"),
                group(Activity.HOG, 1, "add"),
                group(Activity.HOG, 2, "sum"));
        assertThat(text.lines().filter(line -> line.matches("\\S.*")).skip(1))
                .containsExactly(
                        "HOG: 2 threads computing in Cart.sum",
                        "LEAK SUSPECT: 100 threads waiting in Cart.pay",
                        "5,000 threads waiting with a timeout in Cart.poll",
                        "... and 100 threads in 2 more groups; --groups or --json shows them");
    }

    private static Group group(Activity activity, long count, String method) {
        List<StackTraceElement> stack = new ArrayList<>();
        stack.addAll(Collections.nCopies(5, new StackTraceElement("java.util.concurrent.Jdk", "park", "Jdk.java", 1)));
        stack.addAll(Collections.nCopies(500, new StackTraceElement("shop.Cart", method, "Cart.java", 9)));
        return new Group(activity, false, count, count, new Member(31, "worker", true), 3 * MINUTE, stack);
    }

    private static String text(int limit, Group... groups) {
        StringWriter out = new StringWriter();
        new CensusText(new PrintWriter(out), limit, 2)
                .print(7, new Census(1_000_000, MINUTE, List.of(groups), 0, List.of(), List.of()));
        return out.toString();
    }
}
