package dev.gmp.packager;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;

/** Drops the parts of a library that nothing names. The agent keeps all that it ships in memory. */
final class Pruner {
    private Pruner() {}

    /** The library must not find its own classes by reflection. */
    static void removeUnused(Map<String, byte[]> files, String library) {
        Set<String> unused = new HashSet<>();
        Deque<String> toScan = new ArrayDeque<>();
        for (String name : files.keySet()) {
            if (name.startsWith(library)) {
                unused.add(name);
            } else if (name.startsWith("dev/gmp/") && name.endsWith(".class")) {
                toScan.add(name);
            }
        }
        Remapper marker = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String type) {
                if (unused.remove(type + ".class")) {
                    toScan.add(type + ".class");
                } else if (type.startsWith(library) && !files.containsKey(type + ".class")) {
                    throw new IllegalStateException(type + " is used, but is not among the classes that are shipped");
                }
                return type;
            }
        };
        while (!toScan.isEmpty()) {
            new ClassReader(files.get(toScan.remove())).accept(new ClassRemapper(new ClassWriter(0), marker), 0);
        }
        files.keySet().removeAll(unused);
    }
}
