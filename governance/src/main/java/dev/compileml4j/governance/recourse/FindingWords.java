package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.model.provenance.NumberSpread;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import java.util.OptionalDouble;

/** A finding for people. Where the artifact has points, it speaks of those and not of the score. */
public final class FindingWords {
    private final ArtifactContent content;
    private final RecourseTarget target;
    private final FeatureWords words;

    public FindingWords(RecourseFinder finder) {
        this.content = Artifacts.content(finder.decider().artifact());
        this.target = finder.target();
        this.words = new FeatureWords(content.features());
    }

    /** Whole sentences, with a line for each change. Each line ends with a newline. */
    public String text(Finding finding) {
        StringBuilder text = new StringBuilder("Now: " + score(finding.before()) + ". " + verdict(finding) + "\n");
        for (Finding.ChangedValue change : finding.changes()) {
            text.append("  ").append(change(change)).append('\n');
        }
        if (!finding.changes().isEmpty()) {
            text.append("Then: ").append(score(finding.after().orElseThrow())).append(".\n");
        }
        return text.toString();
    }

    /** One sentence on how the search ended. It ends with a colon if changes follow. */
    public String verdict(Finding finding) {
        return switch (finding.status()) {
            case ALREADY_THERE -> "No change is needed to reach " + goal() + ".";
            case FOUND -> "The smallest change that reaches " + goal() + ":";
            case FOUND_UNPROVEN ->
                "The search hit its limit, so there may be a smaller change than this to reach " + goal() + ":";
            case NONE -> "No allowed change reaches " + goal() + ".";
            case LIMIT -> "The search hit its limit, so it is not known whether a change reaches " + goal() + ".";
        };
    }

    /** Such as "Raise income from $31000 to $42001". */
    public String change(Finding.ChangedValue change) {
        Input input = change.input();
        OptionalDouble from = CurrentValue.number(change.from());
        String column = content.features()
                .displayNames()
                .getOrDefault(content.features().names().get(input.feature()), input.column());
        String verb = "Change ";
        String old = change.fromText().map(text -> value(input, text)).orElse("missing");
        if (input instanceof Input.Category
                && change.fromText().filter(text -> isUnseen(input, text)).isPresent()) {
            old = FeatureWords.OTHER;
        } else if (input instanceof Input.Numeric && from.isPresent()) {
            if (NumberSpread.isOrdinary(from.getAsDouble(), input)) {
                verb = change.toNumber().orElseThrow() > from.getAsDouble() ? "Raise " : "Lower ";
            } else {
                old = "the special code " + change.fromText().orElseThrow();
            }
        }
        return verb + column + " from " + old + " to " + value(input, change.toText());
    }

    /** Such a label is not shown, since it could point at the few who have it. */
    private boolean isUnseen(Input input, String label) {
        Features features = content.features();
        return features.encoder(input).putText(label, new double[features.count()]) == Reading.UNSEEN;
    }

    private String value(Input input, String text) {
        return input instanceof Input.TextCategory category && !category.isBoolean()
                ? Records.quote(text)
                : words.withUnit(input.feature(), text);
    }

    private String goal() {
        String line = content.points()
                .map(points -> points.of(target.cutoff() - 1) + " points or more")
                .orElse("a score under " + target.cutoff());
        return target.name().map(name -> name + " (" + line + ")").orElse(line);
    }

    private static String score(Score score) {
        return (score.points().isPresent() ? score.points().getAsLong() + " points" : "score " + score.latentInt())
                + ", band " + score.band()
                + score.action().map(action -> ", " + action.spelling()).orElse("");
    }
}
