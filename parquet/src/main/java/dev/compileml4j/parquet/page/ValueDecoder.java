package dev.compileml4j.parquet.page;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredType;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** The values of one page that are not null, in any of the encodings. */
interface ValueDecoder {
    /** Puts the next values into the entries if their type is stored as bytes, and otherwise into the words. */
    void read(long[] words, StoredBytes[] entries, int from, int count);

    /** For an encoding that needs no dictionary. */
    static ValueDecoder of(Encoding encoding, StoredType type, PageBytes bytes) {
        Type physical = type.physical();
        if (encoding == Encoding.PLAIN) {
            return plain(type, bytes);
        } else if (encoding == Encoding.RLE && physical == Type.BOOLEAN) {
            RunDecoder runs = new RunDecoder(bytes.take(bytes.integer(Integer.BYTES)), 1);
            return (words, entries, from, count) -> runs.read(words, from, count);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && (physical == Type.INT32 || physical == Type.INT64)) {
            return differences(type, bytes);
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical == Type.BYTE_ARRAY) {
            return lengthsFirst(bytes);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY && type.isBytes()) {
            return sharedPrefixes(type, bytes);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && type.width() > 0) {
            return byteStreams(type, bytes);
        }
        throw new ParquetFault(
                ParquetCode.UNSUPPORTED_PARQUET,
                "its encoding is " + encoding + ", which is not read for " + physical
                        + ". Write the file with its writer's default settings");
    }

    private static ValueDecoder plain(StoredType type, PageBytes bytes) {
        int width = type.width();
        if (type.physical() == Type.BOOLEAN) {
            return (words, entries, from, count) -> bytes.unpack(words, from, count, 1);
        } else if (!type.isBytes()) {
            return (words, entries, from, count) -> bytes.words(words, from, count, width);
        }
        return (words, entries, from, count) -> {
            for (int at = from; at < from + count; at++) {
                entries[at] = new StoredBytes(bytes.bytes(width > 0 ? width : bytes.integer(Integer.BYTES)));
            }
        };
    }

    private static ValueDecoder differences(StoredType type, PageBytes bytes) {
        DeltaDecoder deltas = new DeltaDecoder(bytes);
        return (words, entries, from, count) -> {
            deltas.read(words, from, count);
            extendSigns(words, from, count, type.width());
        };
    }

    private static void extendSigns(long[] words, int from, int count, int width) {
        if (width == Integer.BYTES) {
            for (int at = from; at < from + count; at++) {
                words[at] = (int) words[at];
            }
        }
    }

    private static ValueDecoder lengthsFirst(PageBytes bytes) {
        DeltaDecoder lengths = DeltaDecoder.take(bytes);
        return (words, entries, from, count) -> {
            lengths.read(words, from, count);
            for (int at = from; at < from + count; at++) {
                entries[at] = new StoredBytes(bytes.bytes((int) words[at]));
            }
        };
    }

    /** Each value is some of the start of the one before, and then an ending of its own. */
    private static ValueDecoder sharedPrefixes(StoredType type, PageBytes bytes) {
        DeltaDecoder prefixes = DeltaDecoder.take(bytes);
        ValueDecoder endings = lengthsFirst(bytes);
        return new ValueDecoder() {
            private byte[] previous = {};

            @Override
            public void read(long[] words, StoredBytes[] entries, int from, int count) {
                endings.read(words, entries, from, count);
                prefixes.read(words, from, count);
                for (int at = from; at < from + count; at++) {
                    int prefix = (int) words[at];
                    byte[] ending = entries[at].bytes();
                    if (prefix < 0
                            || prefix > previous.length
                            || (type.width() > 0 && prefix + ending.length != type.width())) {
                        throw ParquetFault.damaged("a value has an impossible length");
                    }
                    PageBytes.requireShort(prefix + (long) ending.length);
                    previous = Arrays.copyOf(previous, prefix + ending.length);
                    System.arraycopy(ending, 0, previous, prefix, ending.length);
                    entries[at] = new StoredBytes(previous);
                }
            }
        };
    }

    /** The first bytes of all the values come first, then their second bytes, and so on. */
    private static ValueDecoder byteStreams(StoredType type, PageBytes bytes) {
        int width = type.width();
        int values = bytes.remaining() / width;
        if (values == 0 || bytes.remaining() % width != 0) {
            throw ParquetFault.damaged("a page ends within a value");
        }
        PageBytes.requireShort(width);
        PageBytes[] streams = new PageBytes[width];
        Arrays.setAll(streams, stream -> bytes.take(values));
        if (type.isBytes()) {
            return (words, entries, from, count) -> {
                for (int at = from; at < from + count; at++) {
                    byte[] value = new byte[width];
                    for (int stream = 0; stream < width; stream++) {
                        value[stream] = (byte) streams[stream].unsignedByte();
                    }
                    entries[at] = new StoredBytes(value);
                }
            };
        }
        return (words, entries, from, count) -> {
            Arrays.fill(words, from, from + count, 0);
            for (int stream = 0; stream < width; stream++) {
                byte[] next = streams[stream].bytes(count);
                for (int i = 0; i < count; i++) {
                    words[from + i] |= (next[i] & 0xffL) << (stream * Byte.SIZE);
                }
            }
            extendSigns(words, from, count, width);
        };
    }
}
