package dev.gmp.agent.hooks;

import static dev.gmp.agent.hooks.Code.runtime;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X1;
import static net.bytebuddy.jar.asm.Opcodes.SWAP;

import java.util.List;

/** What monitoring tools call. */
final class ManagementHooks {
    private ManagementHooks() {}

    static List<Hook> create(boolean netpoll) {
        // Making the server in premain would start java.util.logging before the application can configure it.
        Code ready = runtime().op(SWAP).op(DUP_X1).bridge("platformMBeanServerReady");
        Hook server = new Hook("java/lang/management/ManagementFactory")
                .with(Edit.atReturn("getPlatformMBeanServer()", ready));
        if (!Hook.JDK_25 || !netpoll) {
            return List.of(server);
        }
        Hook jcmd = new Hook("jdk/internal/vm/JcmdVThreadCommands")
                .with(Edit.guard(
                        "printPollers()",
                        runtime().bridge("isPolling"),
                        runtime().bridge("describePollers")));
        return List.of(server, jcmd);
    }
}
