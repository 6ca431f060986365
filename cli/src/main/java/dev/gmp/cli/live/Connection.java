package dev.gmp.cli.live;

import dev.gmp.cli.Failure;
import dev.gmp.cli.Modules;
import dev.gmp.cli.wire.Protocol;
import java.io.BufferedInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** One request to the agent in a running JVM, and its answers. See {@link Protocol}. */
final class Connection implements AutoCloseable {
    private final long pid;
    private final ObjectInputStream answers;

    Connection(long pid, String command, long argument) throws IOException {
        this.pid = pid;
        Target target = new Target(pid);
        target.checkAttachable();
        Modules.require("jdk.attach");
        String socket = Attach.askForSocket(pid);
        try {
            SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(target.file(socket)));
            DataOutputStream request = new DataOutputStream(Channels.newOutputStream(channel));
            request.writeUTF(command);
            request.writeLong(argument);
            answers = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        } catch (IOException e) {
            throw new Failure("cannot reach the agent in JVM " + pid + " (" + e.getMessage() + "); try again.", e);
        }
        answers.setObjectInputFilter(Protocol.ANSWERS);
    }

    Object next() {
        try {
            Object answer = answers.readObject();
            if (answer instanceof Protocol.Refusal refusal) {
                throw new Failure("the agent in JVM " + pid + " could not answer: " + refusal.reason());
            }
            return answer;
        } catch (ClassNotFoundException | InvalidClassException | InvalidObjectException e) {
            throw new Failure("JVM " + pid + " runs another version of gmp; use its gmp-agent.jar.", e);
        } catch (IOException e) {
            throw new Failure("JVM " + pid + " has ended.", e);
        }
    }

    @Override
    public void close() throws IOException {
        answers.close();
    }
}
