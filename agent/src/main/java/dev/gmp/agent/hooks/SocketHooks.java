package dev.gmp.agent.hooks;

import static dev.gmp.agent.Compatibility.JDK_25;
import static dev.gmp.agent.hooks.Code.runtime;
import static dev.gmp.agent.hooks.Code.runtimeUnderTop;
import static dev.gmp.agent.hooks.Edit.Place.AFTER_CALL;
import static dev.gmp.agent.hooks.Edit.Place.BEFORE_FIRST_CALL;
import static dev.gmp.agent.hooks.Edit.Place.INSTEAD_OF_CALL;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_1;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEINTERFACE;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.LCONST_0;
import static net.bytebuddy.jar.asm.Opcodes.LLOAD;

import java.util.ArrayList;
import java.util.List;

/**
 * The callers of the poller. These hooks let a G yield on request before it reads or writes, name the file behind a
 * descriptor so that it is registered only once, and skip the read that would find a stream empty. A class that they do
 * not fit still works, through {@link PollerHook}.
 */
final class SocketHooks {
    private static final String FD = "Ljava/io/FileDescriptor;";

    private SocketHooks() {}

    static List<Hook> create(boolean netpoll) {
        Hook socket = yieldingIn("sun/nio/ch/NioSocketImpl", "read([BII)", "write([BII)", "accept(");
        Hook channel = yieldingIn(
                "sun/nio/ch/SocketChannelImpl",
                "read(Ljava/nio/ByteBuffer;)",
                "write(Ljava/nio/ByteBuffer;)",
                "blockingRead(",
                "blockingWriteFully(");
        List<Hook> hooks = new ArrayList<>(List.of(socket, channel));
        if (netpoll) {
            pollSocket(socket);
            pollChannel(channel);
            hooks.add(otherChannels());
            hooks.add(datagrams());
            if (JDK_25) {
                hooks.add(selectors());
            }
        }
        return hooks;
    }

    private static Hook yieldingIn(String className, String... methods) {
        Hook hook = new Hook(className);
        for (String method : methods) {
            hook.with(Edit.atEntry(method, runtime().bridge("mayYield")));
        }
        return hook;
    }

    private static void pollSocket(Hook hook) {
        Code afterRead = runtimeUnderTop().load(ALOAD, 1).load(ILOAD, 4);
        // On 21 a deprecated constructor can still make a Socket for datagrams.
        afterRead = JDK_25 ? afterRead.op(ICONST_1) : afterRead.field("stream", "Z");
        Code untimed = runtime()
                .inheritedField("sun/nio/ch/NioSocketImpl", "fd", FD)
                .op(LCONST_0)
                .bridge("beforeRead");
        Code timed = runtime().load(ALOAD, 1).load(LLOAD, 5).bridge("beforeRead");
        hook.with(pollAs("park(" + FD + "IJ)", new Code().load(ALOAD, 1)))
                .with(Edit.at(BEFORE_FIRST_CALL, "implRead(", "tryRead(", untimed))
                .with(Edit.at(BEFORE_FIRST_CALL, "timedRead(" + FD + "[BIIJ)", "tryRead(", timed))
                .with(Edit.atReturn("tryRead(" + FD + "[BII)I", afterRead.bridge("afterRead")));
    }

    private static void pollChannel(Hook hook) {
        String method = (JDK_25 ? "implRead" : "read") + "(Ljava/nio/ByteBuffer;)I";
        String read = "read(" + FD + "Ljava/nio/ByteBuffer;J";
        Code before = runtime()
                .field("fd", FD)
                .load(ALOAD, 1)
                .loadThis()
                .invoke(INVOKEVIRTUAL, "java/nio/channels/SocketChannel", "isBlocking", "()Z");
        Code after = runtimeUnderTop().field("fd", FD).load(ALOAD, 1).call("isNetSocket", "()Z");
        hook.with(Edit.at(BEFORE_FIRST_CALL, method, read, before.bridge("beforeChannelRead")))
                .with(Edit.at(AFTER_CALL, method, read, after.bridge("afterChannelRead")));
    }

    private static Hook otherChannels() {
        String type = "sun/nio/ch/SelChImpl";
        return new Hook(type)
                .with(pollAs("park(IJ)", new Code().loadThis().invoke(INVOKEINTERFACE, type, "getFD", "()" + FD)));
    }

    /** {@code disconnect} puts a new socket under the old descriptor. */
    private static Hook datagrams() {
        Code replaced = runtime().field("fd", FD).bridge("fileReplaced");
        return new Hook("sun/nio/ch/DatagramChannelImpl")
                .with(pollAs("park(IJ)", new Code().field("fd", FD)))
                .with(Edit.at(AFTER_CALL, "repairSocket(", "dup(", replaced));
    }

    /** A selector has no {@code FileDescriptor}; its {@code EventFD} lives just as long, and retains nothing. */
    private static Hook selectors() {
        Code poll = new Code().field("eventfd", "Lsun/nio/ch/EventFD;").bridge("pollSelector");
        return new Hook("sun/nio/ch/EPollSelectorImpl")
                .with(Edit.at(INSTEAD_OF_CALL, "untimedPoll(", PollerHook.POLL_SELECTOR, poll))
                .with(Edit.at(INSTEAD_OF_CALL, "timedPoll(", PollerHook.POLL_SELECTOR, poll));
    }

    private static Edit pollAs(String method, Code owner) {
        return Edit.at(INSTEAD_OF_CALL, method, PollerHook.POLL, owner.bridge("poll"));
    }
}
