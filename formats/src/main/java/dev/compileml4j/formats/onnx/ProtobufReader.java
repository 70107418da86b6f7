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

/**
 * A cursor over protocol buffer fields. Every length is checked against the file's. The generated classes give only the
 * fields' numbers: their parser holds a whole message before any limit can be checked, at up to forty times its size.
 */
final class ProtobufReader {
    private final CodedInputStream in;
    private int tag;

    interface FieldReader {
        void read(int field) throws IOException;
    }

    private interface NumberReader {
        double read() throws IOException;
    }

    ProtobufReader(InputStream stream, int length) throws IOException {
        in = CodedInputStream.newInstance(stream, 1 << 16);
        in.pushLimit(length);
    }

    /** Passes on each field up to the end of the current message, and skips it if the reader reads nothing. */
    void fields(FieldReader reader) throws IOException {
        while (in.getBytesUntilLimit() > 0) {
            tag = in.readTag();
            if (tag == 0) {
                throw new EOFException();
            }
            int start = in.getTotalBytesRead();
            reader.read(WireFormat.getTagFieldNumber(tag));
            if (in.getTotalBytesRead() == start) {
                skip();
            }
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
            }
        });
    }

    private void skip() throws IOException {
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

    void floats(NumberList into) throws IOException {
        repeated(WireFormat.WIRETYPE_FIXED32, in::readFloat, into);
    }

    void doubles(NumberList into) throws IOException {
        repeated(WireFormat.WIRETYPE_FIXED64, in::readDouble, into);
    }

    void integers(NumberList into) throws IOException {
        repeated(WireFormat.WIRETYPE_VARINT, () -> (double) in.readInt64(), into);
    }

    /** Reads one value of a repeated field, or all of a packed one. */
    private void repeated(int wireType, NumberReader number, NumberList into) throws IOException {
        if (WireFormat.getTagWireType(tag) == wireType) {
            into.add(number.read());
            return;
        }
        int outer = in.pushLimit(length());
        while (in.getBytesUntilLimit() > 0) {
            into.add(number.read());
        }
        in.popLimit(outer);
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
