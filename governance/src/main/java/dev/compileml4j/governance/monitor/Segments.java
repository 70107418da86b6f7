package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Tells each row's segment. Labels match whatever their letter case and padding, and empty cells are a segment too. */
final class Segments {
    static final int MOST = 100;
    static final String MISSING = "(missing)";

    private final Header header;
    private final OptionalInt column;
    private final Map<String, String> labelByKey = new HashMap<>();

    Segments(Header header, Optional<String> name) {
        this.header = header;
        column = name.stream()
                .mapToInt(stated -> header.require(stated, Setting.SEGMENT_COLUMN))
                .findFirst();
    }

    boolean exist() {
        return column.isPresent();
    }

    /** Empty text without a column. */
    String keyOf(MonitoredRow row) {
        if (column.isEmpty()) {
            return "";
        }
        // NA may be North America, so a marker keeps its own name.
        String text = row.cells().text(row.row(), column.getAsInt());
        String label = text.isEmpty() ? MISSING : text;
        String key = Header.fold(label);
        labelByKey.merge(key, label, (first, later) -> first.compareTo(later) <= 0 ? first : later);
        if (labelByKey.size() > MOST) {
            String name = header.name(column.getAsInt());
            throw new TableException(header.problem(
                    MonitorCode.TOO_MANY_SEGMENTS,
                    name,
                    Sentence.of("the segment column " + Records.quote(name) + " has more than " + MOST
                                    + " values. Gather them into fewer, and check ")
                            .then(Setting.SEGMENT_COLUMN)));
        }
        return key;
    }

    String labelOf(String key) {
        return labelByKey.getOrDefault(key, key);
    }

    /**
     * Whether a segment of a few rows must go unnamed.
     *
     * @param unlessStored whether that holds of any label that the artifact does not store, and not only of one that training may have withheld
     */
    boolean isWithheld(String key, ArtifactContent content, boolean unlessStored) {
        if (column.isEmpty() || key.equals(MISSING)) {
            return false;
        }
        Predicate<String> isThisColumn = name -> header.find(name).equals(column);
        Features features = content.features();
        for (Input input : features.inputs()) {
            if (input instanceof Input.Category category && isThisColumn.test(input.column())) {
                boolean stored =
                        features.encoder(input).putText(labelOf(key), new double[features.count()]) == Reading.PRESENT;
                return !stored && (unlessStored || category.pooled());
            }
        }
        return unlessStored
                || new RecordedProvenance(content.metadata())
                        .unusedColumns().stream()
                                .anyMatch(unused -> !unused.isNumber() && isThisColumn.test(unused.name()));
    }
}
