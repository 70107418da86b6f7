package dev.compileml4j.parquet.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.parquet.page.FileBytes;
import dev.compileml4j.parquet.page.ParquetCode;
import dev.compileml4j.parquet.read.ParquetPart.Partition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the files of a table in the order of their names, as Spark, Hive, DuckDB and Arrow lay them out. */
final class PartFinder {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");
    private static final String ONLY_ITS_LOG = ", whose log alone says which files count. Export it as plain Parquet";

    /** Beside one of these, the files are not simply the table. */
    private static final Map<String, String> OTHER_LAYOUTS = Map.of(
            "_delta_log", "is a Delta table" + ONLY_ITS_LOG,
            ".hoodie", "is a Hudi table" + ONLY_ITS_LOG,
            "_spark_metadata", "is the output of a stream" + ONLY_ITS_LOG,
            "_temporary", "has a folder _temporary, so a job is still writing it or has failed. Let a job finish it");

    private final TableSource source;
    private final List<ParquetPart> parts = new ArrayList<>();
    private final List<Problem> notes = new ArrayList<>();

    PartFinder(TableSource source) throws IOException {
        this.source = source;
        if (Files.isDirectory(source.path())) {
            addFolder(source.path(), List.of());
        } else {
            parts.add(new ParquetPart(source, new FileBytes(source.path()), List.of()));
        }
        if (parts.isEmpty()) {
            throw refusal("has only hidden Parquet files, whose names start with _ or a dot. Name one, or rename them");
        }
    }

    List<ParquetPart> parts() {
        return parts;
    }

    List<Problem> notes() {
        return notes;
    }

    private void addFolder(Path folder, List<Partition> above) throws IOException {
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            entries = listed.sorted(Comparator.comparing(PartFinder::sortKey).thenComparing(Path::toString))
                    .toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (OTHER_LAYOUTS.containsKey(name)) {
                throw refusal(OTHER_LAYOUTS.get(name));
            } else if (Files.isDirectory(entry) && name.indexOf('=') > 0 && !name.startsWith(".")) {
                addFolder(
                        entry,
                        Stream.concat(above.stream(), Stream.of(partition(name)))
                                .toList());
            } else if (!name.startsWith("_") && !name.startsWith(".")) {
                addPart(entry, above);
            } else if (name.endsWith(".parquet")) {
                String skipped = "skipped " + within(entry) + ", since a name that starts with _ or a dot is hidden";
                notes.add(Problem.of(ParquetCode.HIDDEN_PART_SKIPPED, skipped).inFile(source.toString()));
            }
        }
    }

    /** Puts its length before each number in the name, so that part.2 comes before part.10. */
    private static String sortKey(Path entry) {
        return NUMBER.matcher(entry.getFileName().toString())
                .replaceAll(number ->
                        Matcher.quoteReplacement("0" + (char) number.group(1).length() + number.group(1)));
    }

    private void addPart(Path file, List<Partition> partitions) throws IOException {
        if (Files.isDirectory(file)) {
            throw refusal("has the folder " + within(file)
                    + ", which is no partition such as year=2024. Move it away, or name the folder of one table");
        }
        FileBytes bytes = new FileBytes(file);
        if (bytes.size() < 3 || !new String(bytes.read(0, 3), ISO_8859_1).equals("PAR")) {
            throw refusal("has the file " + within(file)
                    + ", which is empty or not Parquet. Move it away, or write the folder again");
        }
        parts.add(new ParquetPart(source.withName(file.toString()), bytes, partitions));
    }

    private static Partition partition(String folder) {
        String value = folder.substring(folder.indexOf('=') + 1);
        return new Partition(
                TextCells.trim(unescape(folder.substring(0, folder.indexOf('=')))),
                value.equals(NULL_PARTITION) ? Optional.empty() : Optional.of(unescape(value)));
    }

    /** An escape stands for a byte of UTF-8. Unlike in a web form, a plus is a plus. */
    private static String unescape(String text) {
        String bytes = ESCAPE.matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    private String within(Path entry) {
        return Records.quote(source.path().relativize(entry).toString());
    }

    private TableException refusal(String words) {
        return new TableException(Problem.of(ParquetCode.NOT_ONE_TABLE, words).inFile(source.toString()));
    }
}
