package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds the handle of a field of the calling class. */
public final class Fields {
    private Fields() {}

    public static VarHandle handle(MethodHandles.Lookup caller, String name, Class<?> type) {
        try {
            return caller.findVarHandle(caller.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
