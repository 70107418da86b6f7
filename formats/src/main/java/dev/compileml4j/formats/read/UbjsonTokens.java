package dev.compileml4j.formats.read;

import com.fasterxml.jackson.core.JsonToken;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;

/** Universal Binary JSON, draft 12. */
final class UbjsonTokens implements TokenStream {
    private static final int UNCOUNTED = -1;
    private static final int UNTYPED = 0;

    private final DataInputStream in;
    private final Deque<Container> open = new ArrayDeque<>();
    private String text = "";
    private double number;

    private static final class Container {
        final boolean isObject;
        int type = UNTYPED;
        long remaining = UNCOUNTED;
        boolean afterKey;

        Container(boolean isObject) {
            this.isObject = isObject;
        }
    }

    UbjsonTokens(InputStream in) {
        this.in = new DataInputStream(new BufferedInputStream(in));
    }

    @Override
    public JsonToken next() throws IOException {
        Container container = open.peek();
        if (container == null) {
            int marker = in.read();
            return marker < 0 ? JsonToken.NOT_AVAILABLE : value(marker);
        }
        if (!container.afterKey) {
            if (ends(container)) {
                open.pop();
                return container.isObject ? JsonToken.END_OBJECT : JsonToken.END_ARRAY;
            }
            if (container.isObject) {
                container.afterKey = true;
                return readText(JsonToken.FIELD_NAME);
            }
        }
        container.afterKey = false;
        return value(container.type == UNTYPED ? in.readUnsignedByte() : container.type);
    }

    private boolean ends(Container container) throws IOException {
        return container.remaining == UNCOUNTED ? skip(container.isObject ? '}' : ']') : container.remaining-- == 0;
    }

    private boolean skip(char marker) throws IOException {
        in.mark(1);
        if (in.readUnsignedByte() == marker) {
            return true;
        }
        in.reset();
        return false;
    }

    private JsonToken value(int marker) throws IOException {
        return switch (marker) {
            case '{', '[' -> start(marker == '{');
            case 'S' -> readText(JsonToken.VALUE_STRING);
            case 'Z' -> JsonToken.VALUE_NULL;
            case 'T' -> JsonToken.VALUE_TRUE;
            case 'F' -> JsonToken.VALUE_FALSE;
            case 'd' -> found(in.readFloat());
            case 'D' -> found(in.readDouble());
            default -> found((double) integer(marker));
        };
    }

    private JsonToken found(double value) {
        number = value;
        return JsonToken.VALUE_NUMBER_FLOAT;
    }

    private JsonToken start(boolean isObject) throws IOException {
        Container container = new Container(isObject);
        if (skip('$')) {
            container.type = in.readUnsignedByte();
            // Values that take no bytes would let a few bytes count without end.
            if ("iUIlLdD".indexOf(container.type) < 0) {
                throw ModelRefusal.corrupt("a typed UBJSON array holds something other than numbers");
            }
        }
        if (skip('#')) {
            container.remaining = length();
        }
        open.push(container);
        return isObject ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
    }

    private JsonToken readText(JsonToken token) throws IOException {
        long length = length();
        byte[] bytes = in.readNBytes((int) Math.min(length, ModelLimit.TOKEN_BYTES.max() + 1L));
        ModelLimit.TOKEN_BYTES.check(bytes.length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        text = new String(bytes, StandardCharsets.UTF_8);
        return token;
    }

    private long length() throws IOException {
        long length = integer(in.readUnsignedByte());
        if (length < 0) {
            throw ModelRefusal.corrupt("a UBJSON length is negative");
        }
        return length;
    }

    private long integer(int marker) throws IOException {
        return switch (marker) {
            case 'i' -> in.readByte();
            case 'U' -> in.readUnsignedByte();
            case 'I' -> in.readShort();
            case 'l' -> in.readInt();
            case 'L' -> in.readLong();
            default -> throw ModelRefusal.corrupt("byte " + marker + " stands where a UBJSON type marker belongs");
        };
    }

    @Override
    public String text() {
        return text;
    }

    @Override
    public double number() {
        return number;
    }
}
