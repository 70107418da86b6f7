package dev.compileml4j.parquet.page;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Undoes the compression of a page. */
final class PageCodec {
    private static final int GZIP_BUFFER_BYTES = 1 << 14;

    private PageCodec() {}

    /** Unpacks all but the first {@code kept} bytes, which are copied, and refuses any result of another length. */
    static void unpack(CompressionCodec codec, byte[] packed, int kept, byte[] into, int length) {
        if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
            throw new ParquetFault(
                    ParquetCode.UNSUPPORTED_PARQUET,
                    "it is compressed with " + (codec == CompressionCodec.BROTLI ? "Brotli" : "LZO")
                            + ", which is not read. Write the file with Snappy, Zstandard, gzip or LZ4");
        }
        System.arraycopy(packed, 0, into, 0, kept);
        int unpacked;
        try {
            unpacked = length == kept ? 0 : unpackRest(codec, packed, kept, into, length - kept);
        } catch (IOException | RuntimeException e) {
            // The decompressors throw several kinds of exception at bad data.
            throw ParquetFault.damaged("a page cannot be unpacked");
        }
        if (kept + unpacked != length) {
            throw ParquetFault.damaged("a page unpacks to another size than it states");
        }
    }

    private static int unpackRest(CompressionCodec codec, byte[] packed, int from, byte[] into, int room)
            throws IOException {
        int length = packed.length - from;
        return switch (codec) {
            case SNAPPY -> new SnappyDecompressor().decompress(packed, from, length, into, from, room);
            case ZSTD -> new ZstdDecompressor().decompress(packed, from, length, into, from, room);
            case LZ4_RAW -> new Lz4Decompressor().decompress(packed, from, length, into, from, room);
            case LZ4 -> hadoopLz4(packed, from, into, room);
            case GZIP -> {
                try (InputStream gzip =
                        new GZIPInputStream(new ByteArrayInputStream(packed, from, length), GZIP_BUFFER_BYTES)) {
                    // Only a read at the end checks the checksum.
                    yield gzip.readNBytes(into, from, room) + (gzip.read() < 0 ? 0 : 1);
                }
            }
            default -> {
                System.arraycopy(packed, from, into, from, Math.min(length, room));
                yield length;
            }
        };
    }

    /** Hadoop states the size of each stretch when unpacked, and then the size of each of its packed pieces. */
    private static int hadoopLz4(byte[] packed, int from, byte[] into, int room) {
        ByteBuffer sizes = ByteBuffer.wrap(packed).position(from);
        int done = 0;
        while (sizes.hasRemaining()) {
            for (int end = done + sizes.getInt(); done < end; ) {
                int length = sizes.getInt();
                done += new Lz4Decompressor()
                        .decompress(packed, sizes.position(), length, into, from + done, room - done);
                sizes.position(sizes.position() + length);
            }
        }
        return done;
    }
}
