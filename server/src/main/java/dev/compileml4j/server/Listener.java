package dev.compileml4j.server;

import java.net.InetAddress;
import java.util.Optional;

/**
 * Where the server listens, and for whom.
 *
 * @param port 0 for any that is free
 * @param token what callers must give as a bearer token
 */
public record Listener(InetAddress address, int port, Optional<String> token, Optional<TlsFiles> tls) {
    private static final int LEAST_TOKEN_CHARS = 16;

    /** Refuses to face a network without a token. */
    public Listener {
        if (port < 0 || port > 0xFFFF) {
            throw new IllegalArgumentException("a port is from 0 to 65535, not " + port);
        }
        if (token.isEmpty() && !address.isLoopbackAddress()) {
            throw new IllegalArgumentException(
                    address.getHostAddress() + " is not a loopback address, so the server needs a token");
        }
        if (token.isPresent() && !token.get().matches("[!-~]{" + LEAST_TOKEN_CHARS + ",}")) {
            throw new IllegalArgumentException("a token has at least " + LEAST_TOKEN_CHARS
                    + " ASCII characters and no spaces. Make one with: openssl rand -hex 32");
        }
    }

    /** Leaves the token out. */
    @Override
    public String toString() {
        return url(port);
    }

    String url(int boundPort) {
        String host = address.getHostAddress();
        return (tls.isPresent() ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + boundPort;
    }
}
