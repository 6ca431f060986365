package dev.gmp.agent.hooks;

import static dev.gmp.agent.Compatibility.JDK_25;
import static dev.gmp.agent.hooks.Code.runtime;
import static net.bytebuddy.jar.asm.Opcodes.I2L;
import static net.bytebuddy.jar.asm.Opcodes.IADD;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_1;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.ISUB;
import static net.bytebuddy.jar.asm.Opcodes.L2I;
import static net.bytebuddy.jar.asm.Opcodes.LLOAD;

/** {@code jdk.internal.misc.Blocker}: the JDK's notice of a call that may block its carrier, which lets the P go. */
final class BlockerHook {
    private BlockerHook() {}

    static Hook create() {
        Code onCarrier = runtime().bridge("isOnCarrier");
        Code begin = runtime().bridge("blockingCallBegins");
        Code end = runtime();
        if (JDK_25) {
            end.load(ILOAD, 0);
        } else {
            // On 21 the token is a long: -1 for false, and here 0 for true.
            begin.op(ICONST_1).op(ISUB).op(I2L);
            end.load(LLOAD, 0).op(L2I).op(ICONST_1).op(IADD);
        }
        return new Hook("jdk/internal/misc/Blocker")
                .with(Edit.guard(JDK_25 ? "begin()Z" : "begin()J", onCarrier, begin))
                .with(Edit.guard(JDK_25 ? "end(Z)" : "end(J)", onCarrier, end.bridge("blockingEnds")));
    }
}
