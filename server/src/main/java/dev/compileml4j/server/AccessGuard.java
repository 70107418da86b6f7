package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.regex.Pattern;

/** Lets in callers with the token or, where there is none, programs on this machine. */
final class AccessGuard {
    private static final String SCHEME = "Bearer ";
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(?i)(localhost\\.?|127(\\.[0-9]+){3}|\\[[0:]+1])(:[0-9]+)?");

    private final Listener listener;

    AccessGuard(Listener listener) {
        this.listener = listener;
    }

    Handler guarding(Handler route) {
        return context -> {
            listener.token().ifPresentOrElse(token -> requireToken(context, token), () -> requireLocal(context));
            route.handle(context);
        };
    }

    private static void requireToken(Context context, String token) {
        String given = Objects.requireNonNullElse(context.header(Header.AUTHORIZATION), "");
        // The time that isEqual takes depends only on its first argument's length, which the caller knows.
        if (!given.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                || !MessageDigest.isEqual(
                        given.substring(SCHEME.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8))) {
            throw new RefusedRequest(
                    HttpStatus.UNAUTHORIZED, "give the server's token, in the header Authorization: Bearer TOKEN");
        }
    }

    /** Any web page can make a browser call loopback. The browser then names that page as the origin, or as the host. */
    private void requireLocal(Context context) {
        String host = Objects.requireNonNullElse(context.header(Header.HOST), "localhost");
        if (context.header(Header.ORIGIN) != null || !(LOCAL_HOST.matcher(host).matches() || isOwnName(host))) {
            throw new RefusedRequest(
                    HttpStatus.FORBIDDEN,
                    "a server with no token answers only programs that call it as localhost, and no web page."
                            + " To call it in another way, start it with a token");
        }
    }

    private boolean isOwnName(String host) {
        // The part before the slash is the name that the address was given by, if any.
        String name = listener.address().toString().split("/", -1)[0];
        return !name.isEmpty() && host.replaceFirst(":[0-9]+$", "").equalsIgnoreCase(name);
    }
}
