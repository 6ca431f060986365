package dev.gmp.agent.vm;

import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the JVM's {@code -XX} flags, writable or not. Once open, it loads no class, takes no lock and
 * allocates nothing. A flag that is missing or of another type throws {@link UnsupportedOperationException}.
 */
public final class VmFlags {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    // JVMFlag::FlagType
    private static final int TYPE_BOOL = 0;
    private static final int TYPE_INT = 1;

    private final long first;
    private final long end;
    private final long stride;
    private final long nameOffset;
    private final long typeOffset;
    private final long valueOffset;

    private VmFlags(VmStructs structs) {
        stride = structs.sizeOf("JVMFlag");
        first = UNSAFE.getAddress(structs.addressOf("JVMFlag", "flags"));
        end = first + stride * UNSAFE.getLong(structs.addressOf("JVMFlag", "numFlags"));
        nameOffset = structs.offsetOf("JVMFlag", "_name");
        typeOffset = structs.offsetOf("JVMFlag", "_type");
        valueOffset = structs.offsetOf("JVMFlag", "_addr");
    }

    /** Returns null if the flag table cannot be found, or does not read as expected. */
    public static @Nullable VmFlags open() {
        VmStructs structs = VmStructs.open();
        try {
            VmFlags flags = structs == null ? null : new VmFlags(structs);
            // The agent runs only with continuations, so this flag is known to be set.
            return flags != null && flags.getBoolean("VMContinuations") ? flags : null;
        } catch (UnsupportedOperationException | UnsatisfiedLinkError e) {
            return null;
        }
    }

    /** Reads a flag of the C type {@code int}. */
    public int getInt(String name) {
        return UNSAFE.getIntVolatile(null, address(name, TYPE_INT));
    }

    /** Writes a flag of the C type {@code int}. */
    public void setInt(String name, int value) {
        UNSAFE.putIntVolatile(null, address(name, TYPE_INT), value);
    }

    boolean getBoolean(String name) {
        return UNSAFE.getByteVolatile(null, address(name, TYPE_BOOL)) != 0;
    }

    void setBoolean(String name, boolean value) {
        UNSAFE.putByteVolatile(null, address(name, TYPE_BOOL), (byte) (value ? 1 : 0));
    }

    private long address(String name, int type) {
        for (long flag = first; flag < end; flag += stride) {
            if (VmStructs.pointsTo(flag + nameOffset, name) && UNSAFE.getInt(flag + typeOffset) == type) {
                return UNSAFE.getAddress(flag + valueOffset);
            }
        }
        throw new UnsupportedOperationException("this JVM has no flag " + name + " of the expected type");
    }
}
