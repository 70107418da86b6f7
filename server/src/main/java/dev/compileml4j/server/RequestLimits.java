package dev.compileml4j.server;

import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Locale;

/**
 * What one server takes on. Past a limit, a request is refused at once.
 *
 * @param bodyBytes of one request
 * @param records in one request
 * @param requests that are being read or decided at one time
 * @param time for a request to arrive, and then again for its turn and for the disk
 */
public record RequestLimits(int bodyBytes, int records, int requests, Duration time) {
    public static final RequestLimits DEFAULTS = new RequestLimits(1 << 20, 1000, 256, Duration.ofSeconds(10));

    /** Levels of arrays and objects. A list of requests needs three. */
    static final int NESTING = 16;

    static final int ID_CHARS = 256;

    /** Refuses a limit that would allow nothing, or more than fits in memory. */
    public RequestLimits {
        requireWithin("the size of a request", bodyBytes, 1 << 28);
        requireWithin("the records in a request", records, 1_000_000);
        requireWithin("requests at one time", requests, 10_000);
        requireWithin(
                "a request's milliseconds", time.toMillis(), Duration.ofHours(1).toMillis());
    }

    private static void requireWithin(String what, long limit, long most) {
        if (limit < 1 || limit > most) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "the limit on %s is from 1 to %,d, not %,d", what, most, limit));
        }
    }

    /** Idle connections cost little, so there may be more of them than requests. */
    int connections() {
        return Math.max(4096, 4 * requests);
    }

    void requireRecords(long count) {
        if (count > records) {
            throw new RefusedRequest(
                    HttpStatus.CONTENT_TOO_LARGE,
                    String.format(Locale.ROOT, "a request may have up to %,d records. Send them in parts", records));
        }
    }
}
