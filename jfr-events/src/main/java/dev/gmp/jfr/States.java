package dev.gmp.jfr;

import dev.gmp.scheduler.Snapshot;

/** Writes where every P and M stands, so that each chunk of a recording can be read without the ones before it. */
final class States {
    private States() {}

    static void commitProcessors(Snapshot snapshot) {
        for (Snapshot.ProcessorView processor : snapshot.processors()) {
            ProcessorEvents.State event = new ProcessorEvents.State();
            event.p = processor.id();
            event.m = processor.machine();
            event.queued = processor.queued();
            event.timers = processor.timers();
            event.commit();
        }
    }

    static void commitMachines(Snapshot snapshot) {
        for (Snapshot.MachineView machine : snapshot.machines()) {
            MachineEvents.State event = new MachineEvents.State();
            event.m = machine.id();
            event.p = machine.processor();
            event.state = Words.of(machine.state());
            event.g = machine.task();
            event.nice = machine.nice();
            event.locked = machine.locked();
            event.commit();
        }
    }
}
