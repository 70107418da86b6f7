package dev.compileml4j.governance.change;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ArtifactWriter;
import dev.compileml4j.runtime.spec.Model;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that differs between two artifacts, and how far it can move any record.
 *
 * @param sameFile whether their hashes are equal
 * @param unit the new artifact's
 * @param samePoints whether a point is worth the same in both
 * @param baseMove what every record moves by, apart from its bins and pairs; empty if there are no tables to compare
 * @param moves the calibrated log-odds first; empty if nothing is proved
 * @param unproved why that is
 */
public record ArtifactChanges(
        boolean sameFile,
        RawUnit unit,
        boolean samePoints,
        List<SettingChange> settings,
        List<TableChange> tables,
        Optional<TableChange.Worth> baseMove,
        List<ProvenMove> moves,
        Optional<String> unproved) {

    public static ArtifactChanges of(Artifact oldArtifact, Artifact newArtifact) {
        ArtifactContent was = Artifacts.content(oldArtifact);
        ArtifactContent now = Artifacts.content(newArtifact);
        boolean sameFile = oldArtifact.hash().equals(newArtifact.hash());
        RawUnit unit = RawUnit.of(now, was);
        RawUnit oldUnit = RawUnit.of(was, now);
        boolean samePoints = unit.inPoints(1) == oldUnit.inPoints(1);
        List<SettingChange> settings = new ArrayList<>(SettingChanges.of(was, now));
        Optional<JointCard> joint = Card.of(was)
                .flatMap(oldCard ->
                        Card.of(now).map(newCard -> new JointCard(was.features(), oldCard, now.features(), newCard)));
        Optional<String> unproved = joint.isEmpty()
                ? Optional.of(withoutCard(was, now))
                : IntStream.range(0, joint.get().columns.size())
                        .filter(column -> joint.get().decided.get(column).isEmpty())
                        .mapToObj(column -> "no value of "
                                + Records.quote(joint.get().columns.get(column).name())
                                + " was found that both artifacts accept")
                        .findFirst();
        if (unproved.isPresent()) {
            if (!scoring(was).equals(scoring(now))) {
                settings.add(new SettingChange(
                        SettingChange.Topic.TREES, "model", trees(was), "other trees or features: " + trees(now)));
            }
            return new ArtifactChanges(
                    sameFile, unit, samePoints, byTopic(settings), List.of(), Optional.empty(), List.of(), unproved);
        }
        CardChanges card = new CardChanges(joint.orElseThrow(), oldUnit, unit);
        settings.addAll(card.settings);
        List<ProvenMove> moves = new MoveProof(was, now, joint.orElseThrow()).moves();
        return new ArtifactChanges(
                sameFile,
                unit,
                samePoints,
                byTopic(settings),
                List.copyOf(card.tables),
                Optional.of(card.baseMove()),
                moves,
                Optional.empty());
    }

    public Optional<ProvenMove> move(ProvenMove.Figure figure) {
        return moves.stream().filter(move -> move.figure() == figure).findFirst();
    }

    /** Whether no score, PD, band, action or sentence was found to differ. */
    public boolean isNone() {
        return settings.isEmpty()
                && tables.isEmpty()
                && baseMove.map(move -> move.amount() == 0).orElse(true);
    }

    private static List<SettingChange> byTopic(List<SettingChange> settings) {
        return settings.stream()
                .sorted(Comparator.comparing(SettingChange::topic))
                .toList();
    }

    private static String withoutCard(ArtifactContent was, ArtifactContent now) {
        int depth = Math.max(was.model().depth(), now.model().depth());
        return depth > Model.EXACT_DEPTH
                ? "trees of depth " + depth + " cannot be written as tables"
                : String.format(Locale.ROOT, "the grids of the pairs have over %,d cells", Card.MOST_GRID_CELLS);
    }

    private static List<String> scoring(ArtifactContent content) {
        Map<String, Json> document = ArtifactWriter.write(content).members();
        return Stream.of("model", "features")
                .map(part -> JsonWriter.canonical(document.getOrDefault(part, Json.NULL)))
                .toList();
    }

    private static String trees(ArtifactContent content) {
        return content.model().trees().size() + " trees of depth "
                + content.model().depth();
    }
}
