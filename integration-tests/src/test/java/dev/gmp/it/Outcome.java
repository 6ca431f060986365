package dev.gmp.it;

import java.util.List;

/** What a finished process left behind. {@link #toString} holds all of it, for failure messages. */
public record Outcome(List<String> command, int exitCode, String out, String err) {
    public Outcome assertExit(int expected) {
        if (exitCode != expected) {
            throw new AssertionError("expected exit code " + expected + " of " + this);
        }
        return this;
    }

    public Outcome assertSuccess() {
        return assertExit(0);
    }

    @Override
    public String toString() {
        return String.join(" ", command) + "\nexit code " + exitCode + "\n--- stdout\n" + out + "\n--- stderr\n" + err;
    }
}
