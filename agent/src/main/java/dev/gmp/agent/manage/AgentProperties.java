package dev.gmp.agent.manage;

import dev.gmp.agent.runtime.Installation;
import dev.gmp.cli.wire.Protocol;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.VMSupport;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's agent properties, with one more that opens a {@link CommandSocket} when a tool reads it through the attach
 * API. Until then there is no thread, no file and no socket.
 */
final class AgentProperties extends Properties {
    private static final long serialVersionUID = 1;

    private final transient Installation installation;

    /** The JVM's own stay underneath, since a debugger's agent keeps writing to them. */
    private AgentProperties(Installation installation) {
        super(VMSupport.getAgentProperties());
        this.installation = installation;
    }

    static void install(Installation installation) throws NoSuchFieldException {
        Unsafe unsafe = Unsafe.getUnsafe();
        Field field = VMSupport.class.getDeclaredField("agentProps");
        unsafe.putReferenceVolatile(
                unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), new AgentProperties(installation));
    }

    @Override
    public Set<String> stringPropertyNames() {
        Set<String> names = new HashSet<>(super.stringPropertyNames());
        names.add(Protocol.SOCKET_PROPERTY);
        return names;
    }

    @Override
    public @Nullable String getProperty(String name) {
        return name.equals(Protocol.SOCKET_PROPERTY) ? CommandSocket.open(installation) : super.getProperty(name);
    }
}
