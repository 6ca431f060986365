package dev.gmp.scheduler;

import java.util.function.Consumer;

/** A numbered G that counts its runs. */
class Token extends Task {
    private final int id;
    private final Consumer<Machine> body;
    volatile int runs;

    Token(int id) {
        this(id, machine -> {});
    }

    Token(int id, Consumer<Machine> body) {
        this.id = id;
        this.body = body;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // only one actor runs Gs
    protected void run(Machine machine) {
        runs++;
        body.accept(machine);
    }

    @Override
    protected void timedOut(Runnable action) {
        action.run();
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Thread thread() {
        return null;
    }
}
