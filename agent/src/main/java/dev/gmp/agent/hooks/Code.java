package dev.gmp.agent.hooks;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.GmpBridge;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** A few instructions with no branch, to be put into a method of the JDK. */
final class Code {
    private static final String BRIDGE = Type.getInternalName(GmpBridge.class);
    private static final Method[] BRIDGE_METHODS = GmpBridge.class.getDeclaredMethods();

    private final List<Instruction> instructions = new ArrayList<>();

    /** Starts with the receiver of a call to the bridge. */
    static Code runtime() {
        return new Code().loadRuntime();
    }

    /** Starts a call to the bridge whose first argument, of one slot, is on the stack already. */
    static Code runtimeUnderTop() {
        return runtime().op(Opcodes.SWAP);
    }

    /** {@code list = new Object[] {this, list}}, for a static field of the bridge. */
    static Code prependThisTo(String list) {
        String type = "[Ljava/lang/Object;";
        Code code = new Code().op(Opcodes.ICONST_2).add(Opcodes.ANEWARRAY, 0, "java/lang/Object", "", "");
        code.op(Opcodes.DUP).op(Opcodes.ICONST_0).loadThis().op(Opcodes.AASTORE);
        code.op(Opcodes.DUP).op(Opcodes.ICONST_1).add(Opcodes.GETSTATIC, 0, BRIDGE, list, type);
        return code.op(Opcodes.AASTORE).add(Opcodes.PUTSTATIC, 0, BRIDGE, list, type);
    }

    Code op(int opcode) {
        return add(opcode, 0, "", "", "");
    }

    Code castToOwnClass() {
        return op(Opcodes.CHECKCAST);
    }

    Code loadRuntime() {
        return add(Opcodes.GETSTATIC, 0, BRIDGE, "runtime", "L" + BRIDGE + ";");
    }

    Code constant(long value) {
        return add(Opcodes.LDC, value, "", "", "");
    }

    Code loadThis() {
        return load(Opcodes.ALOAD, 0);
    }

    Code load(int opcode, int variable) {
        return add(opcode, variable, "", "", "");
    }

    /** Reads a field of {@code this}. */
    Code field(String name, String descriptor) {
        return loadThis().add(Opcodes.GETFIELD, 0, "", name, descriptor);
    }

    Code inheritedField(String owner, String name, String descriptor) {
        return loadThis().add(Opcodes.GETFIELD, 0, owner, name, descriptor);
    }

    Code staticField(String name, String descriptor) {
        return add(Opcodes.GETSTATIC, 0, "", name, descriptor);
    }

    /** Calls a method of {@code this} that takes nothing. */
    Code call(String name, String descriptor) {
        return loadThis().add(Opcodes.INVOKEVIRTUAL, 0, "", name, descriptor);
    }

    Code invoke(int opcode, String owner, String name, String descriptor) {
        return add(opcode, 0, owner, name, descriptor);
    }

    Code bridge(String name) {
        for (Method method : BRIDGE_METHODS) {
            if (method.getName().equals(name)) {
                boolean isStatic = (method.getModifiers() & Opcodes.ACC_STATIC) != 0;
                int opcode = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
                return add(opcode, 0, BRIDGE, name, Type.getMethodDescriptor(method));
            }
        }
        throw new IllegalArgumentException("the bridge has no method " + name);
    }

    /** Adds the name and descriptor of each member that the hooked class must declare. */
    void collectOwnMembers(List<String> members) {
        for (Instruction instruction : instructions) {
            if (instruction.owner.isEmpty() && !instruction.name.isEmpty()) {
                members.add(instruction.name + instruction.descriptor);
            }
        }
    }

    void emit(MethodVisitor method, String hookedClass) {
        for (Instruction instruction : instructions) {
            int opcode = instruction.opcode;
            String owner = instruction.owner.isEmpty() ? hookedClass : instruction.owner;
            if (opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD) {
                method.visitVarInsn(opcode, (int) instruction.operand);
            } else if (opcode == Opcodes.LDC) {
                method.visitLdcInsn(instruction.operand);
            } else if (opcode == Opcodes.ANEWARRAY || opcode == Opcodes.CHECKCAST) {
                method.visitTypeInsn(opcode, owner);
            } else if (opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.PUTFIELD) {
                method.visitFieldInsn(opcode, owner, instruction.name, instruction.descriptor);
            } else if (instruction.name.isEmpty()) {
                method.visitInsn(opcode);
            } else {
                boolean onInterface = opcode == Opcodes.INVOKEINTERFACE;
                method.visitMethodInsn(opcode, owner, instruction.name, instruction.descriptor, onInterface);
            }
        }
    }

    private Code add(int opcode, long operand, String owner, String name, String descriptor) {
        instructions.add(new Instruction(opcode, operand, owner, name, descriptor));
        return this;
    }

    /** An empty owner is the hooked class. */
    private record Instruction(int opcode, long operand, String owner, String name, String descriptor) {}
}
