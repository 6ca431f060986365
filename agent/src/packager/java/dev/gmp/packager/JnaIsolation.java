package dev.gmp.packager;

import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/** Points JNA's uses of JVM-wide state at the stand-ins in {@code dev.gmp.agent.jna}. */
final class JnaIsolation extends ClassVisitor {
    private static final String STAND_INS = "dev/gmp/agent/jna/";
    private static final Map<String, String> REPLACED = Map.of(
            "java/util/logging/Logger",
            STAND_INS + "Logger",
            "java/util/logging/Level",
            STAND_INS + "Level",
            "com/sun/jna/internal/Cleaner",
            STAND_INS + "Cleaner",
            "com/sun/jna/internal/Cleaner$Cleanable",
            STAND_INS + "Cleaner$Cleanable");
    private static final Set<String> PROPERTY_CALLS =
            Set.of("java/lang/System.getProperty", "java/lang/System.setProperty", "java/lang/Boolean.getBoolean");

    private JnaIsolation(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    static boolean appliesTo(String file) {
        return file.startsWith("com/sun/jna/")
                && !file.startsWith("com/sun/jna/internal/Cleaner")
                && file.endsWith(".class");
    }

    static byte[] rewrite(byte[] original) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(original)
                .accept(new JnaIsolation(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, REPLACED))), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] exceptions) {
        return new MethodVisitor(api, super.visitMethod(access, method, type, signature, exceptions)) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                String call = owner + "." + name;
                if (PROPERTY_CALLS.contains(call)) {
                    super.visitMethodInsn(opcode, STAND_INS + "Settings", name, descriptor, false);
                } else if (call.equals("com/sun/jna/Native.loadNativeDispatchLibrary")) {
                    super.visitMethodInsn(opcode, STAND_INS + "DispatchLibrary", "load", descriptor, false);
                } else {
                    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
                }
            }
        };
    }
}
