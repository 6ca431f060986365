package dev.gmp.jfr;

import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import dev.gmp.scheduler.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * Turns transitions into JFR events, for one spell of tracing. A full stack or heap loses the event and not the
 * transition, which is why each method has its own handler.
 */
final class JfrTracer implements Tracer {
    private final int session;

    /** Raced for, so a lower bound. */
    private int lost;

    /** What Gs and Ms still hold from a spell with another {@code session} number is dropped. */
    JfrTracer(int session) {
        this.session = session;
    }

    @Override
    public void taskCreated(Task task, long parentThreadId, @Nullable Machine on) {
        try {
            trace(task).created(parentThreadId, processorOf(on), idOf(on));
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void taskWoken(Task task, Wake cause, long wakerThreadId, @Nullable Machine on) {
        try {
            trace(task).woken(cause, wakerThreadId, processorOf(on), idOf(on));
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void taskStarted(Task task, Machine on) {
        try {
            MachineTrace machine = trace(on);
            trace(task).started(on.processorId(), on.id(), machine.sampler);
            machine.taskStarted(task, on);
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void taskResumed(Task task) {
        try {
            trace(task).resumed();
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void taskStopped(Task task, Stop reason, Machine on) {
        try {
            CarrierWriter.reclaim();
            trace(on).endRun(Words.of(reason));
            trace(task).stopped(reason, on.processorId(), on.id());
            if (reason == Stop.END) {
                task.setTraceState(null);
            }
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void blockingCallBegan(Task task, Machine on) {
        try {
            trace(task).syscallBegan(on.processorId(), on.id());
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void blockingCallEnded(Task task, Machine on) {
        try {
            trace(task).syscallEnded();
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void taskStolen(Task task, int fromProcessor, Machine thief) {
        try {
            TaskTrace known = existingTrace(task);
            // A queue can hold a spare entry for a G that was submitted twice, and taking that moves nothing.
            if (known == null || known.isWaiting()) {
                TaskEvents.Steal event = new TaskEvents.Steal();
                event.locate(task.id(), thief.processorId(), thief.id());
                event.fromP = fromProcessor;
                event.commit();
            }
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void machineStarted(Machine machine) {
        try {
            trace(machine).commit(new MachineEvents.Start(), machine.processorId());
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void machineSpins(Machine machine) {
        try {
            trace(machine).begin(new MachineEvents.Spin(), machine.processorId());
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void machineParks(Machine machine, boolean watching) {
        try {
            MachineEvents.Park event = new MachineEvents.Park();
            event.watching = watching;
            trace(machine).begin(event, machine.processorId());
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void machineUnparked(Machine machine) {
        try {
            trace(machine).commit(new MachineEvents.Unpark(), machine.processorId());
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void machineExits(Machine machine) {
        try {
            trace(machine).commit(new MachineEvents.Exit(), machine.processorId());
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void processorAcquired(int processor, Machine machine) {
        try {
            commit(new ProcessorEvents.Acquire(), processor, machine);
            trace(machine).processorChanged(Words.ACQUIRE, processor);
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void processorReleased(int processor, Machine machine) {
        try {
            trace(machine).processorChanged(Words.RELEASE, -1);
            commit(new ProcessorEvents.Release(), processor, machine);
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void processorRetaken(int processor, Machine from, @Nullable Task task, boolean blocked) {
        try {
            if (from.traceState() instanceof MachineTrace machine && machine.session == session) {
                machine.retaken(processor);
            }
            ProcessorEvents.Retake retake = new ProcessorEvents.Retake();
            retake.g = task == null ? 0 : task.id();
            retake.blocked = blocked;
            commit(retake, processor, from);
            if (task != null && !blocked) {
                TaskEvents.Preempt preempt = new TaskEvents.Preempt();
                preempt.locate(task.id(), processor, from.id());
                preempt.forced = true;
                preempt.nextP = -1;
                preempt.nextM = from.id();
                preempt.commit();
            }
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    @Override
    public void processorsResized(int before, int after) {
        try {
            ProcessorEvents.Resize event = new ProcessorEvents.Resize();
            event.before = before;
            event.after = after;
            event.commit();
        } catch (VirtualMachineError e) {
            lost++;
        }
    }

    /** Transitions that could not be recorded. */
    int lost() {
        return lost;
    }

    @Nullable
    TaskTrace existingTrace(Task task) {
        return task.traceState() instanceof TaskTrace trace && trace.session == session ? trace : null;
    }

    private TaskTrace trace(Task task) {
        TaskTrace trace = existingTrace(task);
        if (trace == null) {
            trace = new TaskTrace(session, task.id());
            task.setTraceState(trace);
        }
        return trace;
    }

    private MachineTrace trace(Machine machine) {
        if (machine.traceState() instanceof MachineTrace trace && trace.session == session) {
            return trace;
        }
        MachineTrace trace = new MachineTrace(session, machine.id());
        machine.setTraceState(trace);
        return trace;
    }

    private static void commit(ProcessorEvents.Ownership event, int processor, Machine machine) {
        event.p = processor;
        event.m = machine.id();
        event.commit();
    }

    private static int processorOf(@Nullable Machine machine) {
        return machine == null ? -1 : machine.processorId();
    }

    private static int idOf(@Nullable Machine machine) {
        return machine == null ? -1 : machine.id();
    }
}
