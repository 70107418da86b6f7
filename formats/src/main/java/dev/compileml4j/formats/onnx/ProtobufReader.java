package dev.compileml4j.formats.onnx;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A cursor over protocol buffer fields, without generated classes. Every length is checked against the file's. */
final class ProtobufReader {
    private final CodedInputStream in;
    private int tag;

    interface FieldReader {
        void read(int field) throws IOException;
    }

    /** How a repeated number is encoded. */
    enum NumberEncoding {
        VARINT(WireFormat.WIRETYPE_VARINT),
        FLOAT(WireFormat.WIRETYPE_FIXED32),
        DOUBLE(WireFormat.WIRETYPE_FIXED64);

        private final int wireType;

        NumberEncoding(int wireType) {
            this.wireType = wireType;
        }
    }

    ProtobufReader(InputStream stream, int length) throws IOException {
        in = CodedInputStream.newInstance(stream, 1 << 16);
        in.pushLimit(length);
    }

    /** Passes on each field up to the end of the current message. The reader must read or {@link #skip} it. */
    void fields(FieldReader reader) throws IOException {
        while (in.getBytesUntilLimit() > 0) {
            tag = in.readTag();
            if (tag == 0) {
                throw new EOFException();
            }
            reader.read(WireFormat.getTagFieldNumber(tag));
        }
    }

    void message(FieldReader reader) throws IOException {
        int outer = in.pushLimit(length());
        fields(reader);
        in.popLimit(outer);
    }

    /** Reads one field of a message, and skips its others. */
    void messageField(int wanted, FieldReader reader) throws IOException {
        message(field -> {
            if (field == wanted) {
                reader.read(field);
            } else {
                skip();
            }
        });
    }

    void skip() throws IOException {
        if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP || !in.skipField(tag)) {
            throw wrongType();
        }
    }

    long integer() throws IOException {
        require(WireFormat.WIRETYPE_VARINT);
        return in.readInt64();
    }

    String text() throws IOException {
        return new String(bytes(ModelLimit.TOKEN_BYTES), StandardCharsets.UTF_8);
    }

    byte[] bytes(ModelLimit limit) throws IOException {
        int length = length();
        limit.check(length);
        return in.readRawBytes(length);
    }

    /** One value of a repeated field, or all of a packed one. */
    void numbers(NumberEncoding encoding, NumberList into) throws IOException {
        if (WireFormat.getTagWireType(tag) == encoding.wireType) {
            into.add(number(encoding));
            return;
        }
        int outer = in.pushLimit(length());
        while (in.getBytesUntilLimit() > 0) {
            into.add(number(encoding));
        }
        in.popLimit(outer);
    }

    private double number(NumberEncoding encoding) throws IOException {
        return switch (encoding) {
            case VARINT -> (double) in.readInt64();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
        };
    }

    private int length() throws IOException {
        require(WireFormat.WIRETYPE_LENGTH_DELIMITED);
        int length = in.readRawVarint32();
        if (length < 0 || length > in.getBytesUntilLimit()) {
            throw new EOFException();
        }
        return length;
    }

    private void require(int wireType) {
        if (WireFormat.getTagWireType(tag) != wireType) {
            throw wrongType();
        }
    }

    private RuntimeException wrongType() {
        return ModelRefusal.corrupt(
                "the field before byte " + in.getTotalBytesRead() + " has a type that ONNX does not give it");
    }
}
