package dev.compileml4j.parquet.write;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a column of decisions out of a batch. Immutable, so the workers share one. */
final class DecisionValues {
    private static final boolean[] NO_NULLS = {};
    private static final double PARTS_PER_MILLION = 1e6;

    private final StoredBytes[] bands;
    private final StoredBytes[] adverseCodes;
    private final StoredBytes[] favorableCodes;
    private final StoredBytes[] hash;

    DecisionValues(Artifact artifact) {
        ArtifactContent content = Artifacts.content(artifact);
        bands = entries(content.bands().labels().stream());
        adverseCodes = entries(content.reasonTexts().stream().map(ReasonText::adverseCode));
        favorableCodes = entries(content.reasonTexts().stream().map(ReasonText::favorableCode));
        hash = entries(Stream.of(artifact.hash()));
    }

    private static StoredBytes[] entries(Stream<String> texts) {
        return texts.map(StoredBytes::of).toArray(StoredBytes[]::new);
    }

    /**
     * For any column but the lists.
     *
     * @param previous the column before, since a reason's code says whose impact follows
     */
    StoredValues of(Column column, Batch batch, StoredValues previous) {
        int rows = batch.size();
        int index = column.index();
        return switch (column.field()) {
            case BAND -> bands(batch, rows);
            case ARTIFACT_HASH -> new StoredValues(new long[rows], NO_NULLS, hash);
            case ADVERSE_CODE -> codes(adverseFeatures(batch, rows, index), adverseCodes);
            case FAVORABLE_CODE -> codes(favorableFeatures(batch, rows, index), favorableCodes);
            case ADVERSE_IMPACT, FAVORABLE_IMPACT -> impacts(previous, batch);
            case ACTION -> texts(rows, row -> batch.action(row).spelling());
            case NOTICE_CODE -> texts(rows, row -> index < batch.noticeSize(row) ? batch.noticeCode(row, index) : null);
            case NOTICE_MESSAGE ->
                texts(rows, row -> index < batch.noticeSize(row) ? batch.noticeMessage(row, index) : null);
            case NOTICE_IMPACT -> noticeImpacts(batch, rows, index);
            default -> new StoredValues(numbers(column, batch, rows), NO_NULLS);
        };
    }

    private static long[] numbers(Column column, Batch batch, int rows) {
        long[] words = new long[rows];
        for (int row = 0; row < rows; row++) {
            words[row] = switch (column.field()) {
                case LATENT_INT -> batch.latentInt(row);
                case PD -> Double.doubleToRawLongBits(batch.pdPpm(row) / PARTS_PER_MILLION);
                case PD_PPM -> batch.pdPpm(row);
                case RAW_MICRO -> batch.rawMicro(row);
                case POINTS -> batch.points(row);
                case FEATURE_IMPACT -> batch.impactInt(row, column.index());
                default -> throw new IllegalArgumentException(column.name() + " is no number of a decision");
            };
        }
        return words;
    }

    private StoredValues bands(Batch batch, int rows) {
        long[] words = new long[rows];
        for (int row = 0; row < rows; row++) {
            words[row] = batch.bandIndex(row);
        }
        return new StoredValues(words, NO_NULLS, bands);
    }

    private static long[] adverseFeatures(Batch batch, int rows, int rank) {
        long[] features = new long[rows];
        for (int row = 0; row < rows; row++) {
            features[row] = batch.adverseFeature(row, rank);
        }
        return features;
    }

    private static long[] favorableFeatures(Batch batch, int rows, int rank) {
        long[] features = new long[rows];
        for (int row = 0; row < rows; row++) {
            features[row] = batch.favorableFeature(row, rank);
        }
        return features;
    }

    private static StoredValues codes(long[] features, StoredBytes[] codes) {
        boolean[] nulls = new boolean[features.length];
        boolean any = false;
        for (int row = 0; row < nulls.length; row++) {
            nulls[row] = features[row] == Batch.NO_REASON;
            any |= nulls[row];
        }
        return new StoredValues(features, any ? nulls : NO_NULLS, codes);
    }

    private static StoredValues impacts(StoredValues codes, Batch batch) {
        long[] features = codes.words();
        long[] impacts = new long[features.length];
        for (int row = 0; row < features.length; row++) {
            impacts[row] = features[row] == Batch.NO_REASON ? 0 : batch.impactInt(row, (int) features[row]);
        }
        return new StoredValues(impacts, codes.nulls());
    }

    private static StoredValues noticeImpacts(Batch batch, int rows, int rank) {
        long[] words = new long[rows];
        boolean[] nulls = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            nulls[row] = rank >= batch.noticeSize(row);
            words[row] = nulls[row] ? 0 : batch.noticeImpactInt(row, rank);
        }
        return new StoredValues(words, nulls);
    }

    /** Any texts, of which each distinct one is encoded once. */
    static StoredValues texts(int rows, IntFunction<@Nullable String> textOfRow) {
        long[] words = new long[rows];
        boolean[] nulls = new boolean[rows];
        Map<String, Integer> positions = new HashMap<>();
        for (int row = 0; row < rows; row++) {
            String text = textOfRow.apply(row);
            nulls[row] = text == null;
            if (text != null) {
                Integer known = positions.putIfAbsent(text, positions.size());
                words[row] = known != null ? known : positions.size() - 1;
            }
        }
        StoredBytes[] entries = new StoredBytes[positions.size()];
        positions.forEach((text, position) -> entries[position] = StoredBytes.of(text));
        return new StoredValues(words, nulls, entries);
    }
}
