package dev.gmp.agent.manage;

import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.StandardMBean;

/** Serves each JMX request, however many attributes it names, from one fresh snapshot. */
final class SchedulerBean extends StandardMBean {
    private final Metrics metrics;

    private SchedulerBean(Metrics metrics) {
        super(metrics.read(), SchedulerMXBean.class, true);
        this.metrics = metrics;
    }

    /** Takes an Object, so that its caller verifies without the {@code java.management} module. */
    static void register(Object server, Metrics metrics) {
        try {
            ((MBeanServer) server).registerMBean(new SchedulerBean(metrics), new ObjectName("dev.gmp:type=Scheduler"));
        } catch (JMException e) {
            // The application asked for the server, not for this bean: its call must not fail.
            System.err.println("gmp: the MXBean was not registered: " + e);
        }
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException, MBeanException, ReflectionException {
        return fresh().getAttribute(name);
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        return fresh().getAttributes(names);
    }

    @Override
    protected String getDescription(MBeanInfo bean) {
        return "The G/M/P scheduler of this JVM's virtual threads";
    }

    @Override
    protected String getDescription(MBeanAttributeInfo attribute) {
        try {
            return SchedulerMXBean.class
                    .getMethod("get" + attribute.getName())
                    .getAnnotation(Meaning.class)
                    .value();
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every attribute has a getter", e);
        }
    }

    private StandardMBean fresh() {
        return new StandardMBean(metrics.read(), SchedulerMXBean.class, true);
    }
}
