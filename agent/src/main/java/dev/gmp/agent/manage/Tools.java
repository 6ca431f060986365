package dev.gmp.agent.manage;

import dev.gmp.cli.Main;

/** The command line, with the one command that needs the agent's own classes. */
public final class Tools {
    private Tools() {}

    public static void main(String[] args) {
        System.exit(Main.commandLine(new Doctor()).execute(args));
    }
}
