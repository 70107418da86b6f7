package dev.compileml4j.formats.ebm;

import static dev.compileml4j.formats.read.JsonModel.numbers;

import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.runtime.json.JsonField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An Explainable Boosting Machine, as InterpretML's {@code to_json} writes it. Each of its terms becomes one tree. */
public final class EbmImporter {
    public static final ModelFormat FORMAT = new ModelFormat(
            "InterpretML EBM JSON",
            file -> file.hasMember("ebm"),
            file -> new EbmImporter(file.json().orElseThrow()).model());

    /** The library itself makes no term of more features. */
    private static final int MAX_TERM_FEATURES = 30;

    private final ModelBuilder builder = new ModelBuilder(FORMAT.name());
    private final JsonModel json;
    private final List<EbmFeature> features = new ArrayList<>();
    private final Map<String, EbmFeature> byName = new HashMap<>();

    private EbmImporter(JsonModel json) {
        this.json = json;
    }

    private SourceModel model() throws IOException {
        JsonField ebm = json.outline().get("ebm");
        List<JsonField> outputs = ebm.get("outputs").items();
        if (outputs.size() != 1) {
            throw ModelRefusal.wrongCount(outputs.size(), "outputs");
        }
        Link link = link(outputs.get(0));
        double intercept = numbers(ebm.get("intercept")).ofSize(1).number(0);
        List<JsonField> listed = ebm.get("features").items();
        ModelLimit.FEATURES.check(listed.size());
        boolean positional =
                listed.stream().allMatch(feature -> feature.get("name").text().matches("feature_\\d{4}"));
        for (JsonField each : listed) {
            EbmFeature feature = new EbmFeature(each, features.size());
            // A feature that was excluded from training has no bins, and matters only for the others' positions.
            if (positional || feature.hasBins()) {
                features.add(feature);
                byName.put(feature.source().name(), feature);
            }
        }
        json.forEachTree(ebm.get("terms"), (term, index) -> add(term));
        return builder.build(
                features.stream().map(EbmFeature::source).toList(),
                positional ? Naming.POSITIONAL : Naming.EXACT,
                intercept,
                link);
    }

    private Link link(JsonField output) {
        Optional<List<JsonField>> classes = output.find("classes").map(JsonField::items);
        classes.filter(names -> names.size() != 2).ifPresent(names -> {
            throw ModelRefusal.wrongCount(names.size(), names.size() == 1 ? "class" : "classes");
        });
        classes.ifPresent(names ->
                builder.predictsClass(CategoryLabels.written(names.get(1)), CategoryLabels.written(names.get(0))));
        // Version 0.3 calls it link_function.
        String link = output.get(output.has("link_function") ? "link_function" : "link")
                .text();
        return switch (link) {
            case "logit" -> Link.LOGIT;
            case "identity" -> Link.IDENTITY;
            default -> throw ModelRefusal.wrongLink(link);
        };
    }

    private void add(JsonField term) {
        List<JsonField> names = term.get("term_features").items();
        if (names.isEmpty() || names.size() > MAX_TERM_FEATURES) {
            throw term.get("term_features").expected("a list of 1 to " + MAX_TERM_FEATURES + " features");
        }
        List<EbmAxis> axes = new ArrayList<>();
        for (JsonField name : names) {
            EbmFeature feature = byName.get(name.text());
            if (feature == null || !feature.hasBins()) {
                throw name.expected("one of the model's features with bins");
            }
            axes.add(feature.axis(names.size()));
        }
        builder.add(new EbmTerm(axes, term.get("scores")).tree(builder), 1);
    }
}
