package dev.gmp.agent.hooks;

import static dev.gmp.agent.Compatibility.JDK_25;
import static dev.gmp.agent.hooks.Code.runtime;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X1;
import static net.bytebuddy.jar.asm.Opcodes.SWAP;

import java.util.List;

/** What monitoring tools call. */
final class ManagementHooks {
    private ManagementHooks() {}

    static List<Hook> create() {
        // Making the server in premain would start java.util.logging before the application can configure it.
        Code ready = runtime().op(SWAP).op(DUP_X1).bridge("platformMBeanServerReady");
        Hook server = new Hook("java/lang/management/ManagementFactory")
                .with(Edit.atReturn("getPlatformMBeanServer()", ready));
        if (!JDK_25) {
            return List.of(server);
        }
        Code snapshot = Code.runtimeUnderTop().bridge("takeSnapshot").castToOwnClass();
        Hook dumps = new Hook("jdk/internal/vm/ThreadSnapshot")
                .with(Edit.at(Edit.Place.INSTEAD_OF_CALL, "of(", "create(", snapshot));
        Hook jcmd = new Hook("jdk/internal/vm/JcmdVThreadCommands")
                .with(Edit.guard(
                        "printPollers()",
                        runtime().bridge("isPolling"),
                        runtime().bridge("describePollers")));
        return List.of(server, dumps, jcmd);
    }
}
