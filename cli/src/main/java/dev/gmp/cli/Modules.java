package dev.gmp.cli;

/** The JDK's modules that some commands need, and a linked runtime may lack. */
public final class Modules {
    private Modules() {}

    public static void require(String name) {
        if (ModuleLayer.boot().findModule(name).isEmpty()) {
            throw new Failure("this Java runtime has no " + name + " module; run the command with a full JDK.");
        }
    }
}
