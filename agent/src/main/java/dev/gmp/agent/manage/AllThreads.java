package dev.gmp.agent.manage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.vm.StackableScope;
import jdk.internal.vm.ThreadContainer;
import jdk.internal.vm.ThreadContainers;

/** The threads that a thread dump would list, without copying them and without stopping them. */
public final class AllThreads {
    private static final JavaLangAccess JAVA = SharedSecrets.getJavaLangAccess();

    private AllThreads() {}

    /**
     * Visits each live thread, platform or virtual. Asking every container for its children, as the JDK's dump does,
     * takes time quadratic in the number of executors, so only the root is asked.
     */
    public static void forEach(Consumer<Thread> visitor) {
        Deque<ThreadContainer> pending = new ArrayDeque<>();
        ThreadContainer root = ThreadContainers.root();
        pending.add(root);
        root.children().filter(container -> container.owner() == null).forEach(pending::add);
        while (!pending.isEmpty()) {
            pending.pop().threads().forEach(thread -> {
                visitor.accept(thread);
                addScopesOf(thread, pending);
            });
        }
    }

    static Thread[] platformThreads() {
        return JAVA.getAllThreads();
    }

    /** The structured task scopes that the thread has open. */
    private static void addScopesOf(Thread thread, Deque<ThreadContainer> pending) {
        StackableScope scope = JAVA.headStackableScope(thread);
        for (; scope != null && thread.equals(scope.owner()); scope = scope.enclosingScope()) {
            if (scope instanceof ThreadContainer container) {
                pending.push(container);
            }
        }
    }
}
