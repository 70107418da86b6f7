package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.compileml4j.server.Listener;
import dev.compileml4j.server.TlsFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a server listens, and for whom. A token is never an argument, since every user of a machine can read those. */
final class ListenerOptions {
    private static final String TOKEN_VARIABLE = "COMPILEML_TOKEN";

    @Option(names = "--port", paramLabel = "N", description = "0 takes any that is free. Default: ${DEFAULT-VALUE}.")
    int port = 8080;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Any but loopback needs a token. Default: ${DEFAULT-VALUE}.")
    String host = "127.0.0.1";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description =
                    "Holds the token that callers must give. Default: the variable " + TOKEN_VARIABLE + ", if set.")
    @Nullable
    Path tokenFile;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "The certificate chain for HTTPS, in PEM.")
    @Nullable
    Path tlsCert;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, in PEM.")
    @Nullable
    Path tlsKey;

    Listener listener(Subcommand command) throws IOException {
        command.require((tlsCert == null) == (tlsKey == null), "--tls-cert and --tls-key go together");
        Optional<TlsFiles> tls =
                tlsCert == null || tlsKey == null ? Optional.empty() : Optional.of(new TlsFiles(tlsCert, tlsKey));
        Optional<String> token = Optional.ofNullable(
                        tokenFile == null ? System.getenv(TOKEN_VARIABLE) : Files.readString(tokenFile, ISO_8859_1))
                .map(String::strip);
        InetAddress address = InetAddress.getByName(host);
        command.require(
                token.isPresent() || address.isLoopbackAddress(),
                "--host " + host
                        + " can be reached from other machines, so it needs a token: give --token-file, or set "
                        + TOKEN_VARIABLE);
        return command.checked(() -> new Listener(address, port, token, tls));
    }
}
