package dev.gmp.agent.hooks;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * One change to a method.
 *
 * @param method the method's name and the start of its descriptor
 * @param target the name of the method called, or the field written, at the place to change
 * @param test for a guard: leaves true if {@code code} is to be run in place of the method
 */
record Edit(String method, Edit.Place place, String target, Code code, Code test) {
    /** Where in the method. */
    enum Place {
        ENTRY,
        GUARD,
        RETURN,
        BEFORE_FIRST_CALL,
        BEFORE_CALL,
        AFTER_CALL,
        INSTEAD_OF_CALL,
        /** The call must be all that a {@code synchronized} block does. The locking goes too. */
        INSTEAD_OF_LOCKED_CALL,
        BEFORE_STORE,
        INSTEAD_OF_STORE,
        /** On the way out with a {@code StackOverflowError}, in an instance method. The code must make no call. */
        OVERFLOW
    }

    static Edit at(Place place, String method, String target, Code code) {
        return new Edit(method, place, target, code, new Code());
    }

    static Edit atEntry(String method, Code code) {
        return at(Place.ENTRY, method, "", code);
    }

    static Edit atReturn(String method, Code code) {
        return at(Place.RETURN, method, "", code);
    }

    /** {@code if (test) return code;} at the start of the method. */
    static Edit guard(String method, Code test, Code code) {
        return new Edit(method, Place.GUARD, "", code, test);
    }

    /** Makes this change to one method, and notes whether it found the place. */
    static final class Visitor extends MethodVisitor {
        /** More than any {@link Code} pushes. */
        private static final int EXTRA_STACK = 8;

        private final Edit edit;
        private final String owner;
        private final String descriptor;
        private final Label start = new Label();
        boolean matched;

        /** Whether a block whose locking was taken out has begun, and whether it did more than expected. */
        private boolean inUnlockedBlock;

        private boolean spoiled;

        Visitor(Edit edit, String owner, String descriptor, MethodVisitor next) {
            super(Opcodes.ASM9, next);
            this.edit = edit;
            this.owner = owner;
            this.descriptor = descriptor;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            mv.visitLabel(start);
            emitAt(Place.ENTRY, "");
            if (edit.place == Place.GUARD) {
                Label original = new Label();
                edit.test.emit(mv, owner);
                mv.visitJumpInsn(Opcodes.IFEQ, original);
                emitAt(Place.GUARD, "");
                mv.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
                mv.visitLabel(original);
                mv.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                // The original may start with a frame too, and two cannot share an offset.
                mv.visitInsn(Opcodes.NOP);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                emitAt(Place.RETURN, "");
            }
            if (edit.place == Place.INSTEAD_OF_LOCKED_CALL
                    && (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT)) {
                inUnlockedBlock = opcode == Opcodes.MONITORENTER;
                super.visitInsn(Opcodes.POP);
            } else {
                super.visitInsn(opcode);
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String fieldOwner, String name, String type) {
            if (opcode == Opcodes.PUTFIELD) {
                emitAt(Place.BEFORE_STORE, name);
            }
            spoiled |= inUnlockedBlock;
            if (opcode != Opcodes.PUTFIELD || !emitAt(Place.INSTEAD_OF_STORE, name)) {
                super.visitFieldInsn(opcode, fieldOwner, name, type);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String callee, String name, String type, boolean onInterface) {
            String call = name + type;
            if (!matched) {
                emitAt(Place.BEFORE_FIRST_CALL, call);
            }
            emitAt(Place.BEFORE_CALL, call);
            if (!emitAt(inUnlockedBlock ? Place.INSTEAD_OF_LOCKED_CALL : Place.INSTEAD_OF_CALL, call)) {
                spoiled |= inUnlockedBlock;
                super.visitMethodInsn(opcode, callee, name, type, onInterface);
            }
            emitAt(Place.AFTER_CALL, call);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            if (edit.place == Place.OVERFLOW) {
                String error = Type.getInternalName(StackOverflowError.class);
                Label handler = new Label();
                // Last in the table, so that the method's own handlers come first.
                mv.visitTryCatchBlock(start, handler, handler, error);
                mv.visitLabel(handler);
                mv.visitFrame(Opcodes.F_FULL, 1, new Object[] {owner}, 1, new Object[] {error});
                emitAt(Place.OVERFLOW, "");
                mv.visitInsn(Opcodes.ATHROW);
            }
            matched &= !spoiled;
            super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
        }

        private boolean emitAt(Place place, String target) {
            boolean here = edit.place == place && target.startsWith(edit.target);
            if (here) {
                edit.code.emit(mv, owner);
                matched = true;
            }
            return here;
        }
    }
}
