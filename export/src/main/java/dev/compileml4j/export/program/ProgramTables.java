package dev.compileml4j.export.program;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** All that a generated program knows of its artifact, derived once for every language. */
public final class ProgramTables {
    private final Artifact artifact;
    private final ArtifactContent content;
    private final OptionalInt topK;
    private final long baseMicro;
    private final List<ConstantTable> tables = new ArrayList<>();
    /** Where one of these is empty, the program has neither it nor the code that reads it. */
    private final List<ConstantTable> optional;

    private final List<ConstantTable> onlyNative = new ArrayList<>();

    /** With {@code topK} the program explains, giving up to that many reasons on each side. */
    public ProgramTables(Artifact artifact, OptionalInt topK) {
        this.artifact = artifact;
        this.content = Artifacts.content(artifact);
        this.topK = topK;
        if (topK.isPresent() && !artifact.exactAttribution()) {
            String fault = "the artifact has trees of depth " + content.model().depth()
                    + ", and reasons add up exactly only to depth 2. Leave out ";
            throw ExportCode.EXPLAIN_NOT_EXACT.refusal(Sentence.of(fault)
                    .then(Setting.EXPLAIN)
                    .then(", or compile with ")
                    .then(Setting.DEPTH, "2"));
        }
        ModelTables model = ModelTables.of(content);
        ScoreTables score = new ScoreTables(content, model);
        InputTables inputs = new InputTables(content.features());
        ConstantTable bins = score.bins();
        ConstantTable nodes = score.nodes();
        this.baseMicro = model.baseMicro();
        this.optional = List.of(inputs.labels, score.pairs(), score.roots(), nodes);
        Optional<PolicyTables> notices =
                content.policy().filter(policy -> topK.isPresent()).map(PolicyTables::new);
        FloatTable limits = new FloatTable();
        notices.ifPresent(policy -> limits.withLimits(policy.ranges, "top"));
        onlyNative.add(limits.withLimits(bins, "top")
                .withLimits(nodes, "threshold")
                .withLimits(inputs.inputs, "greatest")
                .withPoints(inputs.inputs, "least")
                .withPoints(inputs.numbers, "value")
                .table());
        tables.addAll(List.of(inputs.inputs, inputs.numbers));
        if (inputs.labels.size() > 0) {
            tables.add(inputs.letters());
        }
        tables.addAll(List.of(score.features(), bins, score.bands(), score.calibration()));
        optional.stream().filter(table -> table.size() > 0).forEach(tables::add);
        if (topK.isPresent()) {
            tables.add(score.reasons());
            onlyNative.add(inputs.owners());
        }
        notices.ifPresent(policy -> tables.addAll(policy.all()));
    }

    Artifact artifact() {
        return artifact;
    }

    ArtifactContent content() {
        return content;
    }

    List<Input> inputs() {
        return content.features().inputs();
    }

    boolean explains() {
        return topK.isPresent();
    }

    boolean hasPolicy() {
        return content.policy().isPresent();
    }

    /** The action comes with every score, and the notice with the explanation. */
    boolean givesNotices() {
        return hasPolicy() && explains();
    }

    /** The most reasons in a notice that the program gives. */
    int noticeRanks() {
        return explains() ? content.policy().map(PolicyRules::ranks).orElse(0) : 0;
    }

    /** The most reasons on one side. */
    int ranks() {
        return Math.min(topK.orElse(0), content.features().count());
    }

    List<ConstantTable> all() {
        return List.copyOf(tables);
    }

    /** For C and COBOL, which cannot find a float's decimal by themselves, and which add up impacts by column. */
    List<ConstantTable> forNativeCode() {
        return Stream.concat(tables.stream(), onlyNative.stream()).toList();
    }

    /** Every key that a label can match. */
    List<String> keys() {
        return texts("known_label", "key");
    }

    /** The text in one column of one table; none where there is no such table. */
    List<String> texts(String table, String column) {
        return tables.stream()
                .filter(found -> found.name().equals(table))
                .flatMap(found -> found.cells(column).stream())
                .map(Constant::text)
                .toList();
    }

    /** What every template is given: the constants, each table's size, and a flag for each optional table. */
    Map<String, Object> templateValues() {
        Map<String, Object> values = new HashMap<>();
        values.put("hash", artifact.hash());
        values.put("base_micro", baseMicro);
        values.put("micro_scale", content.model().microScale());
        values.put("ratio", content.ratio());
        values.put("points", artifact.hasPoints());
        content.points().ifPresent(points -> values.put("points_offset", points.offset()));
        values.put("policy", hasPolicy());
        content.policy().ifPresent(policy -> {
            values.put("cutoff", policy.cutoff());
            values.put("refer_from", policy.referFrom());
        });
        values.put("notice", givesNotices());
        values.put("principal_ranks", PolicyRules.PRINCIPAL_REASONS);
        values.put("ranks", ranks());
        values.put("key_bytes", Utf8.longest(keys()));
        values.put("explain", explains());
        optional.forEach(table -> values.put(table.name(), table.size() > 0));
        for (ConstantTable table : forNativeCode()) {
            values.put(table.name() + "_count", table.size());
            values.put(table.name() + "_room", Math.max(table.size(), 1));
        }
        return values;
    }
}
