package dev.gmp.agent.vm;

import static net.bytebuddy.jar.asm.Opcodes.ACC_FINAL;
import static net.bytebuddy.jar.asm.Opcodes.ACC_NATIVE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.V21;

import com.sun.jna.Function;
import com.sun.jna.JNIEnv;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Map;
import jdk.internal.access.SharedSecrets;
import net.bytebuddy.jar.asm.ClassWriter;

/**
 * Borrows one routine from HotSpot's testing API, the only way to the JVM's own switch for mount events. The JVM binds
 * that API to a boot class of a fixed name; ours declares the one method, and is unbound again afterwards.
 */
final class WhiteBox {
    private static final String CLASS = "jdk/test/whitebox/WhiteBox";
    private static final String BIND = "registerNatives";
    private static final String SWITCH = "setVirtualThreadsNotifyJvmtiMode";

    private static final Map<String, Boolean> ALLOW_OBJECTS = Map.of(Library.OPTION_ALLOW_OBJECTS, true);

    /** Its position in the function table of JNIEnv, from the JNI specification. */
    private static final int UNREGISTER_NATIVES = 216;

    private WhiteBox() {}

    static void stopNotifyingJvmti(VmFlags flags) throws ReflectiveOperationException {
        Function unregisterNatives = jniFunction(UNREGISTER_NATIVES);
        Class<?> whiteBox = SharedSecrets.getJavaLangAccess().defineClass(null, CLASS, classFile(), null, "gmp");
        try {
            bind(whiteBox, flags);
            whiteBox.getMethod(SWITCH, boolean.class).invoke(null, false);
        } finally {
            unregisterNatives.invoke(int.class, new Object[] {JNIEnv.CURRENT, whiteBox}, ALLOW_OBJECTS);
        }
    }

    private static void bind(Class<?> whiteBox, VmFlags flags) throws ReflectiveOperationException {
        boolean displayed = flags.getBoolean("DisplayVMOutput");
        try {
            // The JVM would print a warning for each method of the API that the class lacks.
            flags.setBoolean("DisplayVMOutput", false);
            flags.setBoolean("WhiteBoxAPI", true);
            whiteBox.getMethod(BIND).invoke(null);
        } finally {
            flags.setBoolean("WhiteBoxAPI", false);
            flags.setBoolean("DisplayVMOutput", displayed);
        }
    }

    private static byte[] classFile() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V21, ACC_PUBLIC | ACC_FINAL, CLASS, null, "java/lang/Object", null);
        writer.visitMethod(ACC_PUBLIC | ACC_STATIC | ACC_NATIVE, BIND, "()V", null, null);
        writer.visitMethod(ACC_PUBLIC | ACC_STATIC | ACC_NATIVE, SWITCH, "(Z)Z", null, null);
        return writer.toByteArray();
    }

    private static Function jniFunction(int position) {
        // A JNIEnv starts with the address of its function table. JNA passes one on, but does not show it.
        long[] table = new long[1];
        NativeLibrary.getProcess()
                .getFunction("memcpy")
                .invoke(void.class, new Object[] {table, JNIEnv.CURRENT, (long) Long.BYTES}, ALLOW_OBJECTS);
        return Function.getFunction(new Pointer(table[0]).getPointer((long) position * Native.POINTER_SIZE));
    }
}
