package dev.compileml4j.data.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.TableCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/**
 * The formats that a {@link FormatReader} in another module reads. Each is known by a file's first bytes, whatever its
 * name. Any other file is text, and so is whatever comes through a pipe, since these formats are read from their end.
 */
public enum TableFormat {
    /** The control character tells it from text whose first column is named PAR1. */
    PARQUET("a Parquet table", "compileml4j-parquet", "PAR[1E].{0,3}[\\x00-\\x08\\x15]"),
    /** Any zip archive, and Excel's older container, so that the reader can say what else the file is. */
    XLSX("an Excel workbook or a zip archive", "compileml4j-xlsx", "PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0");

    private static final int SIGNATURE_BYTES = 8;

    private final String description;
    private final String library;
    private final Pattern signature;

    TableFormat(String description, String library, String signature) {
        this.description = description;
        this.library = library;
        this.signature = Pattern.compile(signature, Pattern.DOTALL);
    }

    /** The format of a file or a folder, or nothing if it is left to the reader of text. */
    static Optional<TableFormat> of(TableSource source) throws IOException {
        if (source.isStandardInput()) {
            return Optional.empty();
        }
        Path path = source.path();
        if (Files.isDirectory(path)) {
            if (holdsParquet(path)) {
                return Optional.of(PARQUET);
            }
            throw new FileSystemException(
                    path.toString(),
                    null,
                    "it is a folder without Parquet files, and only Parquet is read from a folder of parts. Name one file, or join the parts into one");
        }
        return ofFile(path);
    }

    private static Optional<TableFormat> ofFile(Path file) throws IOException {
        // A look at a pipe would take its first bytes away.
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return ofStart(bytes);
        }
    }

    /** The format that a file's first bytes show, which this reads. */
    public static Optional<TableFormat> ofStart(InputStream bytes) throws IOException {
        String start = new String(bytes.readNBytes(SIGNATURE_BYTES), ISO_8859_1);
        return Arrays.stream(values())
                .filter(format -> format.signature.matcher(start).lookingAt())
                .findFirst();
    }

    /** Whether there is a part in the folder, or in a partition of it such as {@code year=2024}. */
    private static boolean holdsParquet(Path folder) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                boolean found = Files.isDirectory(entry)
                        ? entry.getFileName().toString().contains("=") && holdsParquet(entry)
                        : ofFile(entry).equals(Optional.of(PARQUET));
                if (found) {
                    return true;
                }
            }
        }
        return false;
    }

    BlockSource open(TableSource source) throws IOException {
        for (FormatReader reader : ServiceLoader.load(FormatReader.class, TableFormat.class.getClassLoader())) {
            if (reader.format() == this) {
                return reader.open(source);
            }
        }
        String absent = "is " + description + ". To read it, add the dependency dev.compileml4j:" + library;
        throw new TableException(Problem.of(TableCode.NOT_A_TEXT_TABLE, absent).inFile(source.toString()));
    }
}
