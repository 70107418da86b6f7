package dev.compileml4j.server;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Bounds the requests in hand, and the memory that they take. One request too many is refused at once. Large ones then
 * take turns, since parsing and deciding need many times a body's size.
 */
final class Admission {
    /** How many of the largest requests are worked on together. */
    private static final int LARGEST_AT_ONCE = 4;

    private final RequestLimits limits;
    private final Semaphore requests;
    private final Semaphore bodyBytes;
    private final Semaphore records;

    Admission(RequestLimits limits) {
        this.limits = limits;
        this.requests = new Semaphore(limits.requests());
        this.bodyBytes = new Semaphore(LARGEST_AT_ONCE * Math.max(limits.bodyBytes(), 1 << 20), true);
        this.records = new Semaphore(LARGEST_AT_ONCE * Math.max(limits.records(), limits.requests()), true);
    }

    /** Reads the request's body, and hands it over when it has its turn. */
    void admit(Context context, Consumer<byte[]> work) {
        if (!requests.tryAcquire()) {
            throw new RefusedRequest(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "the server is at its limit of " + limits.requests() + " requests at one time. Try again");
        }
        try {
            byte[] body = read(context);
            holding(bodyBytes, body.length, () -> work.accept(body));
        } finally {
            requests.release();
        }
    }

    /** Runs an admitted request's work when there is room for this many more decisions. */
    void withRoomFor(int count, Runnable work) {
        holding(records, count, work);
    }

    private void holding(Semaphore room, int amount, Runnable work) {
        try {
            if (!room.tryAcquire(amount, limits.time().toNanos(), TimeUnit.NANOSECONDS)) {
                throw new RefusedRequest(HttpStatus.SERVICE_UNAVAILABLE, "the server is too busy. Try again");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RefusedRequest(HttpStatus.SERVICE_UNAVAILABLE, "the server is stopping");
        }
        try {
            work.run();
        } finally {
            room.release(amount);
        }
    }

    private byte[] read(Context context) {
        String encoding = context.header(Header.CONTENT_ENCODING);
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw new RefusedRequest(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "send the body without compression");
        }
        long statedBytes = context.req().getContentLengthLong();
        requireSize(statedBytes);
        long startNanos = System.nanoTime();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        byte[] piece = new byte[(int) (statedBytes < 0 ? 8192 : Math.min(statedBytes + 1, 8192))];
        try {
            InputStream in = context.req().getInputStream();
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                body.write(piece, 0, count);
                requireSize(body.size());
                if (System.nanoTime() - startNanos > limits.time().toNanos()) {
                    throw late();
                }
            }
        } catch (IOException e) {
            throw e.getCause() instanceof TimeoutException
                    ? late()
                    : RefusedRequest.malformed("the body broke off before its end");
        }
        return body.toByteArray();
    }

    private void requireSize(long bytes) {
        if (bytes > limits.bodyBytes()) {
            throw new RefusedRequest(
                    HttpStatus.CONTENT_TOO_LARGE,
                    String.format(Locale.ROOT, "a request may have up to %,d bytes", limits.bodyBytes()));
        }
    }

    private RefusedRequest late() {
        return new RefusedRequest(
                HttpStatus.REQUEST_TIMEOUT,
                String.format(
                        Locale.ROOT,
                        "the body must arrive within %,d ms",
                        limits.time().toMillis()));
    }
}
