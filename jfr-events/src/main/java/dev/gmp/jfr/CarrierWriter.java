package dev.gmp.jfr;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Objects;

/**
 * Works around a fault of JDK 25, which drops the first event that a carrier writes after its virtual thread wrote one.
 *
 * <p>The two share one event writer. Unless C2 has compiled the call, the JVM clears the writer's {@code valid} flag as
 * it hands it back to the carrier, and the next event is discarded as too large. Between events that flag should always
 * be set, so this has the hand-over happen and then sets it.
 */
final class CarrierWriter {
    private static final MethodHandle RECLAIM = find();

    private CarrierWriter() {}

    /** On an M, outside any G, before its first event since a G ran there. */
    static void reclaim() {
        try {
            RECLAIM.invokeExact();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static MethodHandle find() {
        MethodHandle nothing = MethodHandles.empty(methodType(void.class));
        if (Runtime.version().feature() == 21) {
            return nothing;
        }
        try {
            Class<?> writer = Class.forName("jdk.jfr.internal.event.EventWriter");
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(writer, MethodHandles.lookup());
            MethodHandle current =
                    lookup.findStatic(Class.forName("jdk.jfr.internal.JVM"), "getEventWriter", methodType(writer));
            MethodHandle exists = MethodHandles.lookup()
                    .findStatic(Objects.class, "nonNull", methodType(boolean.class, Object.class))
                    .asType(methodType(boolean.class, writer));
            MethodHandle validate =
                    MethodHandles.insertArguments(lookup.findSetter(writer, "valid", boolean.class), 1, true);
            return MethodHandles.filterReturnValue(
                    current, MethodHandles.guardWithTest(exists, validate, MethodHandles.empty(validate.type())));
        } catch (ReflectiveOperationException e) {
            // A JDK whose writer is built differently, or no agent to open its package.
            return nothing;
        }
    }
}
