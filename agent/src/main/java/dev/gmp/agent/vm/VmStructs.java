package dev.gmp.agent.vm;

import com.sun.jna.NativeLibrary;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The layout of HotSpot's C++ classes, from the tables that it exports for its serviceability agent. A name that this
 * JVM does not have throws {@link UnsupportedOperationException}.
 */
public final class VmStructs {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final NativeLibrary jvm;

    private VmStructs(NativeLibrary jvm) {
        this.jvm = jvm;
    }

    /** Returns null if JNA will not load, or if this JVM exports no tables. */
    public static @Nullable VmStructs open() {
        try {
            // The java launcher loads libjvm into the global scope.
            VmStructs structs = new VmStructs(NativeLibrary.getProcess());
            return structs.global("gHotSpotVMStructs") == 0 ? null : structs;
        } catch (LinkageError e) {
            return null;
        }
    }

    /** The offset of an instance field. */
    public long offsetOf(String type, String field) {
        return UNSAFE.getLong(fieldEntry(type, field) + global("gHotSpotVMStructEntryOffsetOffset"));
    }

    /** The address of a static field. */
    public long addressOf(String type, String field) {
        return UNSAFE.getAddress(fieldEntry(type, field) + global("gHotSpotVMStructEntryAddressOffset"));
    }

    /** The size of a type, in bytes. */
    public long sizeOf(String type) {
        long name = global("gHotSpotVMTypeEntryTypeNameOffset");
        long stride = global("gHotSpotVMTypeEntryArrayStride");
        for (long entry = global("gHotSpotVMTypes"); UNSAFE.getAddress(entry + name) != 0; entry += stride) {
            if (pointsTo(entry + name, type)) {
                return UNSAFE.getLong(entry + global("gHotSpotVMTypeEntrySizeOffset"));
            }
        }
        throw new UnsupportedOperationException("this JVM has no type " + type);
    }

    private long fieldEntry(String type, String field) {
        long typeName = global("gHotSpotVMStructEntryTypeNameOffset");
        long fieldName = global("gHotSpotVMStructEntryFieldNameOffset");
        long stride = global("gHotSpotVMStructEntryArrayStride");
        for (long entry = global("gHotSpotVMStructs"); UNSAFE.getAddress(entry + typeName) != 0; entry += stride) {
            if (pointsTo(entry + typeName, type) && pointsTo(entry + fieldName, field)) {
                return entry;
            }
        }
        throw new UnsupportedOperationException("this JVM has no field " + type + "::" + field);
    }

    private long global(String symbol) {
        return jvm.getGlobalVariableAddress(symbol).getLong(0);
    }

    /** Whether the {@code char*} at this address is the ASCII text. */
    static boolean pointsTo(long address, String text) {
        long chars = UNSAFE.getAddress(address);
        if (chars == 0) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (UNSAFE.getByte(chars + i) != text.charAt(i)) {
                return false;
            }
        }
        return UNSAFE.getByte(chars + text.length()) == 0;
    }
}
