package dev.gmp.agent.hooks;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** The changes to one class of the JDK: all are made, or none. */
public final class Hook {
    final String className;
    private final List<Edit> edits = new ArrayList<>();

    Hook(String className) {
        this.className = className;
    }

    Hook with(Edit edit) {
        edits.add(edit);
        return this;
    }

    Hook with(List<Edit> more) {
        edits.addAll(more);
        return this;
    }

    /** Throws {@link UnsupportedOperationException} if the class is not as the hook expects. */
    byte[] apply(byte[] original) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        Patcher patcher = new Patcher(writer);
        reader.accept(patcher, 0);
        if (!patcher.missingMembers.isEmpty()) {
            throw mismatch("it has no " + patcher.missingMembers.getFirst());
        }
        for (int i = 0; i < edits.size(); i++) {
            if (!patcher.matched(i)) {
                throw mismatch("no place for a hook in " + edits.get(i).method());
            }
        }
        return writer.toByteArray();
    }

    private UnsupportedOperationException mismatch(String how) {
        return new UnsupportedOperationException(className.replace('/', '.') + " differs in this JDK: " + how);
    }

    private final class Patcher extends ClassVisitor {
        private final List<String> missingMembers = new ArrayList<>();
        private final List<List<Edit.Visitor>> visitors = new ArrayList<>();

        Patcher(ClassVisitor next) {
            super(Opcodes.ASM9, next);
            for (Edit edit : edits) {
                edit.code().collectOwnMembers(missingMembers);
                edit.test().collectOwnMembers(missingMembers);
                visitors.add(new ArrayList<>());
            }
        }

        boolean matched(int edit) {
            for (Edit.Visitor visitor : visitors.get(edit)) {
                if (visitor.matched) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public FieldVisitor visitField(
                int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
            missingMembers.removeAll(List.of(name + descriptor));
            return super.visitField(access, name, descriptor, signature, value);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            String method = name + descriptor;
            missingMembers.removeAll(List.of(method));
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            for (int i = 0; i < edits.size(); i++) {
                if (method.startsWith(edits.get(i).method())) {
                    Edit.Visitor visitor = new Edit.Visitor(edits.get(i), className, descriptor, next);
                    visitors.get(i).add(visitor);
                    next = visitor;
                }
            }
            return next;
        }
    }
}
