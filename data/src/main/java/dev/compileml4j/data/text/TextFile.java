package dev.compileml4j.data.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The bytes of a text in a file or on standard input, plain or gzipped, without a byte-order mark. */
public final class TextFile implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 8;
    private static final String GZIP = "\u001f\u008b";

    private record Mark(String bytes, String encoding) {}

    private static final List<Mark> MARKS = List.of(
            new Mark("\u00ef\u00bb\u00bf", "UTF-8"),
            new Mark("\u00ff\u00fe\0\0", "UTF-32"),
            new Mark("\u00ff\u00fe", "UTF-16"),
            new Mark("\u00fe\u00ff", "UTF-16"));

    /** The byte-order mark belongs to another encoding than the stated one. */
    static final class OtherEncoding extends IOException {
        private static final long serialVersionUID = 1L;

        final String encoding;

        OtherEncoding(String encoding, Charset stated) {
            super("its byte-order mark says that it is " + encoding + ", but it is read as " + stated);
            this.encoding = encoding;
        }
    }

    private final Counted counted;
    private final String signature;
    private final InputStream unpacked;

    private TextFile(InputStream source, Charset encoding) throws IOException {
        counted = new Counted(source);
        PushbackInputStream bytes = new PushbackInputStream(counted, SIGNATURE_BYTES);
        if (peek(bytes).startsWith(GZIP)) {
            bytes = new PushbackInputStream(new GZIPInputStream(bytes, BUFFER_BYTES), SIGNATURE_BYTES);
        }
        signature = peek(bytes);
        bytes.skipNBytes(markLength(signature, encoding));
        unpacked = new BufferedInputStream(bytes);
    }

    /** Opens a file, where {@code -} is standard input. */
    public static TextFile open(Path file, Charset encoding) throws IOException {
        if (file.toString().equals("-")) {
            return open(System.in, encoding);
        }
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "it is a folder. Name a file");
        }
        return open(Files.newInputStream(file), encoding);
    }

    /** Takes over the stream, and closes it even if this fails. */
    public static TextFile open(InputStream bytes, Charset encoding) throws IOException {
        try {
            return new TextFile(bytes, encoding);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    /** Why opening or reading failed, in words that follow the file's name and a colon. */
    public static String describe(IOException failure, Charset encoding) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "no permission to read it";
        }
        if (failure instanceof EOFException || failure instanceof ZipException) {
            return "the gzip data is cut short or damaged. Copy or compress the file again";
        }
        if (failure instanceof CharacterCodingException) {
            return "the text is not valid " + encoding;
        }
        String reason = String.valueOf(failure instanceof FileSystemException e ? e.getReason() : failure.getMessage());
        return failure instanceof OtherEncoding ? reason : "cannot be read: " + reason;
    }

    private static String peek(PushbackInputStream bytes) throws IOException {
        byte[] start = bytes.readNBytes(SIGNATURE_BYTES);
        bytes.unread(start);
        return new String(start, ISO_8859_1);
    }

    /** The bytes to skip. An encoding that learns its byte order from the mark takes the mark off itself. */
    private static int markLength(String signature, Charset encoding) throws OtherEncoding {
        for (Mark mark : MARKS) {
            if (signature.startsWith(mark.bytes())) {
                return switch (new String(mark.bytes().getBytes(ISO_8859_1), encoding)) {
                    case "" -> 0;
                    case "\ufeff" -> mark.bytes().length();
                    default -> throw new OtherEncoding(mark.encoding(), encoding);
                };
            }
        }
        return 0;
    }

    /** The text undecoded, as a stream that can be marked and reset. Closing either closes both. */
    public InputStream bytes() {
        return unpacked;
    }

    /** Whether it is no text at all, but Parquet. */
    public boolean isParquet() {
        return signature.startsWith("PAR1");
    }

    /** The first bytes after unpacking, a character each. */
    String signature() {
        return signature;
    }

    /** The bytes taken from the file so far, before unpacking. */
    long bytesRead() {
        return counted.count;
    }

    @Override
    public void close() throws IOException {
        unpacked.close();
    }

    private static final class Counted extends FilterInputStream {
        private long count;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            count += Math.max(read, 0);
            return read;
        }

        /** Told that nothing is waiting, GZIPInputStream drops the later members of a concatenated file on a pipe. */
        @Override
        public int available() {
            return 1;
        }
    }
}
