package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.LinkedHashMap;
import java.util.Map;

/** A request that gets no decision, with its answer. */
final class RefusedRequest extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;
    private final String body;

    RefusedRequest(HttpStatus status, String message) {
        this(status, message, Json.object());
    }

    RefusedRequest(HttpStatus status, String message, Json.Obj details) {
        // A refusal is no fault of ours, and should be quick, so it has no stack trace.
        super(message, null, false, false);
        Map<String, Json> members = new LinkedHashMap<>(Map.of("error", Json.of(message)));
        members.putAll(details.members());
        this.status = status;
        this.body = JsonWriter.compact(new Json.Obj(members)) + "\n";
    }

    static RefusedRequest malformed(String message) {
        return new RefusedRequest(HttpStatus.BAD_REQUEST, message);
    }

    void answer(Context context) {
        if (status == HttpStatus.SERVICE_UNAVAILABLE) {
            context.header(Header.RETRY_AFTER, "1");
        } else if (status == HttpStatus.UNAUTHORIZED) {
            context.header(Header.WWW_AUTHENTICATE, "Bearer");
        }
        context.status(status).contentType(ContentType.JSON).result(body.getBytes(UTF_8));
    }

    HttpStatus status() {
        return status;
    }

    String body() {
        return body;
    }
}
