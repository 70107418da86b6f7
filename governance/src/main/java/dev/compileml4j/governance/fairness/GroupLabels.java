package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** What an artifact knows of the group column: whether it reads it, and which of its labels it stores. */
final class GroupLabels {
    private final Features features;
    private final FeatureWords words;
    private final int column;
    private final Optional<Input> input;
    private final boolean holdsCodes;
    private final boolean wasOffered;

    GroupLabels(EvidenceScan scan, int column) {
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
    }

    boolean isModelInput() {
        return input.isPresent();
    }

    /** The row's cell, or its label where the cell is one of our codes. */
    String label(ScoredBlock block, int row) {
        return holdsCodes && !isMissing(block, row)
                ? words.value(block, row, input.orElseThrow().feature())
                : block.records().text(block.recordRow(row), column);
    }

    boolean isMissing(ScoredBlock block, int row) {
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
