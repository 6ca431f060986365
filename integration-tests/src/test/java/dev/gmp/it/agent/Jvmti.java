package dev.gmp.it.agent;

import static dev.gmp.it.agent.Workload.check;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Map;

/** Does through JNA what a native agent does in C. */
final class Jvmti {
    private static final NativeLibrary JVM = NativeLibrary.getProcess();
    private static final int JVMTI_VERSION_21 = 0x30150000;
    private static final int GET_ENV = 6;
    private static final int GET_FRAME_COUNT = 15;

    private final Pointer environment;

    /** Asks for a new environment, as an agent that is attached does. */
    Jvmti() {
        long[] result = new long[1];
        check(JVM.getFunction("JNI_GetCreatedJavaVMs").invokeInt(new Object[] {result, 1, new int[1]}), 0);
        Pointer vm = new Pointer(result[0]);
        check(call(vm, GET_ENV, vm, result, JVMTI_VERSION_21), 0);
        environment = new Pointer(result[0]);
    }

    int frameCount(Thread thread) {
        int[] count = new int[1];
        check(call(environment, GET_FRAME_COUNT, environment, thread, count), 0);
        return count[0];
    }

    private static Object call(Pointer owner, int position, Object... arguments) {
        return Function.getFunction(owner.getPointer(0).getPointer((long) position * Native.POINTER_SIZE))
                .invoke(int.class, arguments, Map.of(Library.OPTION_ALLOW_OBJECTS, true));
    }

    /** Reads the JVM's own switch, which it publishes for JVMCI compilers. */
    static boolean mountEventsAreOn() {
        Pointer entry = JVM.getGlobalVariableAddress("jvmciHotSpotVMStructs").getPointer(0);
        for (Pointer name; (name = entry.getPointer(layout("FieldNameOffset"))) != null; ) {
            if (name.getString(0).equals("_VTMS_notify_jvmti_events")) {
                return entry.getPointer(layout("AddressOffset")).getByte(0) != 0;
            }
            entry = entry.share(layout("ArrayStride"));
        }
        throw new AssertionError("this JVM does not publish the switch");
    }

    private static long layout(String name) {
        return JVM.getGlobalVariableAddress("gHotSpotVMStructEntry" + name).getLong(0);
    }
}
