package dev.gmp.it.agent;

import static dev.gmp.it.agent.Workload.check;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.FutureTask;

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

    /** While the events are on, and only then, the JVM notes for JVMTI which thread each carrier has mounted. */
    static boolean mountEventsAreOn() throws Exception {
        Method carrier = Thread.class.getDeclaredMethod("currentCarrierThread");
        Field address = Thread.class.getDeclaredField("eetop");
        AccessibleObject.setAccessible(new AccessibleObject[] {carrier, address}, true);
        long offset = offsetInThread("_jvmti_vthread");
        FutureTask<Boolean> noted = new FutureTask<>(() -> {
            Pointer handle = new Pointer(address.getLong(carrier.invoke(null))).getPointer(offset);
            return handle.getPointer(0) != null;
        });
        Thread.startVirtualThread(noted);
        return noted.get();
    }

    private static long offsetInThread(String field) {
        Pointer entry = JVM.getGlobalVariableAddress("gHotSpotVMStructs").getPointer(0);
        while (!entry.getPointer(layout("FieldNameOffset")).getString(0).equals(field)) {
            entry = entry.share(layout("ArrayStride"));
        }
        return entry.getLong(layout("OffsetOffset"));
    }

    private static long layout(String name) {
        return JVM.getGlobalVariableAddress("gHotSpotVMStructEntry" + name).getLong(0);
    }
}
