package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the group of each row, with what the artifact knows of the column: whether it reads it, and which labels it stores. */
final class GroupLabels {
    static final int MAX_GROUPS = 100;

    private static final String EMPTY = "(empty)";
    private static final String SPECIAL = "special code ";
    private static final Pattern WHOLE_WITH_ZEROS = Pattern.compile("^(-?\\d+)\\.0+$");

    private final Features features;
    private final FeatureWords words;
    private final int column;
    private final Optional<Input> input;
    private final boolean holdsCodes;
    private final boolean wasOffered;
    private final Optional<GroupRanges> ranges;
    private final List<String> rangeLabels;
    private final List<Double> specialValues;

    /** The column's position among the inputs, if the artifact reads it as a quantity, and otherwise -1. */
    private final int quantity;

    /** With ranges, a cell that is no number is its own label, unless {@link #requireNumbers} refuses it. */
    GroupLabels(EvidenceScan scan, int column, Optional<GroupRanges> ranges, List<Double> statedSpecialValues) {
        Header header = scan.table().header();
        boolean encoded = scan.source().holdsEncodedFeatures();
        this.features = scan.content().features();
        this.words = new FeatureWords(features);
        this.column = column;
        Predicate<String> isGroup = name -> header.find(name).equals(OptionalInt.of(column));
        // A feature's name means that feature only in a table of features. Among records, job_code is not job.
        Predicate<Integer> isGroupFeature =
                feature -> encoded && isGroup.test(features.names().get(feature));
        this.input = features.inputs().stream()
                .filter(each -> isGroup.test(each.column())
                        || isGroupFeature.test(each.feature())
                        || each.flags().stream().anyMatch(isGroupFeature))
                .findFirst();
        this.holdsCodes = input.filter(each -> each instanceof Input.Category && isGroupFeature.test(each.feature()))
                .isPresent();
        this.wasOffered = scan.provenance().unusedColumns().stream()
                .anyMatch(unused -> !unused.isNumber() && isGroup.test(unused.name()));
        this.ranges = ranges;
        this.rangeLabels = ranges.map(GroupRanges::labels).orElse(List.of());
        this.quantity = input.filter(each -> each instanceof Input.Numeric
                        && (isGroup.test(each.column()) || isGroupFeature.test(each.feature())))
                .map(features.inputs()::indexOf)
                .orElse(-1);
        Stream<Double> recorded =
                input.stream().flatMap(each -> each.specialValues().stream()).map(Input.SpecialValue::value);
        this.specialValues = Stream.concat(recorded, statedSpecialValues.stream())
                .map(code -> code + 0.0)
                .toList();
    }

    /** Makes a row bad if its cell should fall in a range and is no number. */
    void requireNumbers(EvidenceScan scan) {
        if (ranges.isEmpty() || quantity >= 0) {
            return;
        }
        Header header = scan.table().header();
        if (holdsCodes) {
            Sentence codes = Sentence.of("the group column " + Records.quote(header.name(column))
                            + " holds the codes of a category, which have no ranges. Leave out ")
                    .then(Setting.GROUP_CUTS);
            throw new TableException(header.problem(EvidenceCode.NO_SUCH_GROUP, header.name(column), codes));
        }
        scan.table().numberColumn(header.name(column), Setting.GROUP_CUTS);
        scan.table().checkRows((records, row) -> records.number(row, column));
    }

    int column() {
        return column;
    }

    boolean isInput(Input other) {
        return input.equals(Optional.of(other));
    }

    boolean hasRanges() {
        return ranges.isPresent();
    }

    /** A range's position from the lowest. All other groups come after the ranges. */
    int rank(String name) {
        return rangeLabels.contains(name) ? rangeLabels.indexOf(name) : rangeLabels.size();
    }

    static String name(String label) {
        return label.isEmpty() ? EMPTY : WHOLE_WITH_ZEROS.matcher(label).replaceAll("$1");
    }

    /** Equal for the labels of one group. */
    String key(String label) {
        return LabelRule.PLAIN.key(name(hasRanges() ? label : stored(label).orElse(label)));
    }

    /** The label that a user means by this text. A number stands for the range that holds it. */
    String typed(String text) {
        return hasRanges() && text.strip().matches("-?\\d+(\\.\\d+)?") ? ofNumber(Double.parseDouble(text)) : text;
    }

    private String ofNumber(double value) {
        return specialValues.contains(value + 0.0)
                ? SPECIAL + ShortestDouble.brief(value + 0.0)
                : rangeLabels.get(ranges.orElseThrow().rangeOf(value));
    }

    /** Whether the label of this row says nothing of who the applicant is: a gap, a special code or the pool of rare labels. */
    boolean isUnknown(ScoredBlock block, int row, String label) {
        return isMissing(block, row)
                || label.equals(FeatureWords.OTHER)
                || (hasRanges() && (label.isEmpty() || label.startsWith(SPECIAL)));
    }

    boolean isModelInput() {
        return input.isPresent();
    }

    /** The row's range, or its cell, or its label where the cell is one of our codes. */
    String label(ScoredBlock block, int row) {
        if (hasRanges() && !isMissing(block, row)) {
            double value = quantity >= 0
                    ? block.value(row, quantity)
                    : block.records().numberOrNaN(block.recordRow(row), column);
            if (!Double.isNaN(value)) {
                return ofNumber(value);
            }
            if (quantity >= 0) {
                return "";
            }
        }
        return holdsCodes && !isMissing(block, row)
                ? words.value(block, row, input.orElseThrow().feature())
                : block.records().text(block.recordRow(row), column);
    }

    private boolean isMissing(ScoredBlock block, int row) {
        return block.records().isMissing(block.recordRow(row), column);
    }

    /** The stored label that the artifact takes this one for, as it takes t for true. */
    Optional<String> stored(String label) {
        return input.filter(Input.Category.class::isInstance).flatMap(category -> {
            double[] encoded = new double[features.count()];
            return features.encoder(category).putText(label, encoded) == Reading.PRESENT
                    ? Optional.of(words.of(category.feature(), encoded[category.feature()]))
                    : Optional.empty();
        });
    }

    /** Whether training may have met this label, and the artifact keeps it to itself. */
    boolean isWithheld(String label) {
        boolean pooled = input.filter(each -> each instanceof Input.Category category && category.pooled())
                .isPresent();
        return wasOffered || (pooled && stored(label).isEmpty());
    }
}
