package dev.gmp.it.preemption;

import java.net.InetAddress;
import java.net.spi.InetAddressResolver;
import java.net.spi.InetAddressResolverProvider;
import java.util.stream.Stream;

/** Blocks in native code as {@code getaddrinfo} does, then answers every name with loopback. It asks no server. */
public final class SlowResolver extends InetAddressResolverProvider implements InetAddressResolver {
    public SlowResolver() {}

    @Override
    public InetAddressResolver get(Configuration configuration) {
        return this;
    }

    @Override
    public String name() {
        return "slow";
    }

    @Override
    public Stream<InetAddress> lookupByName(String host, LookupPolicy policy) {
        HeldCarriers.blockInNativeCode();
        return Stream.of(InetAddress.getLoopbackAddress());
    }

    @Override
    public String lookupByAddress(byte[] address) {
        return "localhost";
    }
}
