package dev.gmp.it.live;

import dev.gmp.Gmp;
import dev.gmp.it.Jvm;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.ObjectName;
import org.assertj.core.api.Assertions;

/** What the forked programs of this package share. The JVM's time limit bounds every wait. */
final class Programs {
    static final String GMP_BEAN = "dev.gmp:type=Scheduler";
    static final String JDK_BEAN = "jdk.management:type=VirtualThreadScheduler";

    private Programs() {}

    /** A program that may use the library and AssertJ. */
    static Jvm withLibrary(Class<?> program, String... arguments) {
        return Jvm.program(program, arguments).libraries(Gmp.class, Assertions.class);
    }

    static <T> FutureTask<T> spawn(Callable<T> work) {
        FutureTask<T> result = new FutureTask<>(work);
        Thread.startVirtualThread(result);
        return result;
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(5);
        }
    }

    static Object attribute(String bean, String name) throws JMException {
        return ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName(bean), name);
    }

    static long number(String bean, String name) throws JMException {
        return ((Number) attribute(bean, name)).longValue();
    }

    static void setAttribute(String bean, String name, int value) throws JMException {
        ManagementFactory.getPlatformMBeanServer().setAttribute(new ObjectName(bean), new Attribute(name, value));
    }
}
