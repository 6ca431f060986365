package dev.gmp.agent.hooks;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** Puts hooks in place. It stays registered, or another agent's retransformation would restore the stock code. */
public final class Hooks implements ClassFileTransformer {
    private final Map<String, Hook> hooks = new ConcurrentHashMap<>();

    /** The JVM swallows a transformer's exceptions, so they are kept here. */
    private final Map<String, Throwable> failures = new ConcurrentHashMap<>();

    private final Set<String> applied = ConcurrentHashMap.newKeySet();
    private final Instrumentation instrumentation;

    public Hooks(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** The hooks without which the scheduler would be wrong. They do nothing until the runtime is active. */
    public static List<Hook> essential(boolean netpoll) {
        List<Hook> essential = new ArrayList<>(List.of(
                VirtualThreadHook.create().with(Fences.inVirtualThread()),
                BlockerHook.create(),
                YieldHooks.locks(),
                StartHooks.threads().with(Fences.inThread()),
                BookkeepingHooks.threadIds(),
                BookkeepingHooks.tracking()));
        if (netpoll) {
            essential.add(PollerHook.create());
        }
        return essential;
    }

    /** The hooks on classes that many programs never load. They need an active runtime. */
    public static List<Hook> onDemand(boolean netpoll) {
        List<Hook> onDemand = new ArrayList<>(SocketHooks.create(netpoll));

        onDemand.add(BookkeepingHooks.executors());
        onDemand.add(YieldHooks.files());
        onDemand.add(StartHooks.processes());
        onDemand.addAll(ManagementHooks.create());
        return onDemand;
    }

    /** Changes the classes now, and throws, with none of them changed, if one is not as expected. */
    public void installNow(List<Hook> required) {
        instrumentation.addTransformer(this, true);
        try {
            add(required);
            for (Hook hook : required) {
                Class.forName(hook.className.replace('/', '.'), false, null);
                if (!applied.contains(hook.className)) {
                    Throwable failure = failures.get(hook.className);
                    throw new UnsupportedOperationException(
                            failure == null ? "the JVM did not offer " + hook.className : failure.getMessage(),
                            failure);
                }
            }
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            remove();
            throw new UnsupportedOperationException(e.getMessage(), e);
        }
    }

    /** Changes the classes that are loaded now, and the others when they load. Throws if one does not fit now. */
    public void add(List<Hook> more) {
        for (Hook hook : more) {
            hooks.put(hook.className, hook);
        }
        retransformLoaded(more);
        for (Hook hook : more) {
            Throwable failure = failures.get(hook.className);
            if (failure != null) {
                throw new UnsupportedOperationException(failure.getMessage(), failure);
            }
        }
    }

    /** Restores the stock code. */
    public void remove() {
        instrumentation.removeTransformer(this);
        retransformLoaded(List.copyOf(hooks.values()));
    }

    private void retransformLoaded(List<Hook> some) {
        List<Class<?>> loaded = new ArrayList<>();
        Class<?>[] bootClasses = instrumentation.getInitiatedClasses(null);
        for (Hook hook : some) {
            String name = hook.className.replace('/', '.');
            for (Class<?> type : bootClasses) {
                if (type.getName().equals(name)) {
                    loaded.add(type);
                }
            }
        }
        try {
            instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException e) {
            throw new UnsupportedOperationException("the JVM will not let its classes be changed", e);
        }
    }

    /** A dry run against the JDK's own class files. Throws if a hook does not fit. */
    public static void check(List<Hook> some) throws IOException {
        for (Hook hook : some) {
            try (InputStream classFile = ClassLoader.getSystemResourceAsStream(hook.className + ".class")) {
                if (classFile != null) {
                    hook.apply(classFile.readAllBytes());
                }
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        Hook hook = loader == null && name != null ? hooks.get(name) : null;
        if (hook == null) {
            return null;
        }
        try {
            byte[] changed = hook.apply(original);
            Module base = Object.class.getModule();
            if (module != base) {
                SharedSecrets.getJavaLangAccess().addExports(base, "jdk.internal.vm", module);
            }
            applied.add(hook.className);
            return changed;
        } catch (RuntimeException | LinkageError e) {
            failures.put(hook.className, e);
            return null;
        }
    }
}
