package dev.gmp.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.IntegerValue;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class DebuggerIT {
    static final class Debuggee {
        public static void main(String[] arguments) throws Exception {
            System.out.println("ready");
            System.in.read();
            FutureTask<Integer> task = new FutureTask<>(Debuggee::count);
            Thread.startVirtualThread(task);
            System.in.read();
            Workload.round();
            System.out.println("the others ran");
            System.out.println("counted " + task.get());
        }

        static int count() throws InterruptedException {
            int count = 1;
            Thread.sleep(20);
            count++;
            return count;
        }
    }

    @Test
    void stopsStepsAcrossASleepAndResumesWhileOthersRunOnTheOnlyP() throws Exception {
        try (Running running = Jvm.program(Debuggee.class)
                .agent("procs=1,strict=on")
                .flags("-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0")
                .start()) {
            String port = running.awaitLine("Listening for transport").replaceAll(".*\\D", "");
            running.awaitLine("ready");
            VirtualMachine vm = attach(port);
            EventRequestManager requests = vm.eventRequestManager();
            EventRequest breakpoint = requests.createBreakpointRequest(vm.classesByName(Debuggee.class.getName())
                    .getFirst()
                    .methodsByName("count")
                    .getFirst()
                    .location());
            enable(breakpoint);
            running.writeLine("");
            ThreadReference thread = nextStop(vm);
            assertThat(thread.isVirtual()).isTrue();
            int firstLine = thread.frame(0).location().lineNumber();

            running.writeLine("");
            running.awaitLine("the others ran");

            enable(requests.createStepRequest(thread, StepRequest.STEP_LINE, StepRequest.STEP_OVER));
            for (int step = 1; step <= 3; step++) {
                thread.resume();
                assertThat(nextStop(vm)).isEqualTo(thread);
                assertThat(thread.frame(0).location().lineNumber()).isEqualTo(firstLine + step);
            }
            StackFrame frame = thread.frame(0);
            assertThat(((IntegerValue) frame.getValue(frame.visibleVariableByName("count"))).value())
                    .isEqualTo(2);
            frame.setValue(frame.visibleVariableByName("count"), vm.mirrorOf(42));
            requests.deleteEventRequests(requests.stepRequests());
            thread.resume();
            assertThat(running.finish().assertSuccess().out()).contains("counted 42");
        }
    }

    private static VirtualMachine attach(String port) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(candidate -> candidate.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(port);
        arguments.get("timeout").setValue("30000");
        return connector.attach(arguments);
    }

    private static void enable(EventRequest request) {
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
    }

    private static ThreadReference nextStop(VirtualMachine vm) throws InterruptedException {
        EventSet events = vm.eventQueue().remove(30_000);
        assertThat(events).as("a stop within 30 s").singleElement().isInstanceOf(LocatableEvent.class);
        return ((LocatableEvent) events.eventIterator().next()).thread();
    }
}
