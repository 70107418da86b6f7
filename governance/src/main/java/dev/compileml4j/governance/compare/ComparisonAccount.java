package dev.compileml4j.governance.compare;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.change.ArtifactChanges;
import dev.compileml4j.runtime.Artifact;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that one comparison found. It has changes, a table or both.
 *
 * @param champion its hash; empty if it is a column
 * @param changes empty if the champion is a column
 */
public record ComparisonAccount(
        Optional<String> champion, String challenger, Optional<ArtifactChanges> changes, Optional<HeadToHead> table) {
    private static final int MOST_LINES_OF_CHANGES_BESIDE_A_TABLE = 40;
    private static final int HASH_SHOWN = 12;

    public static ComparisonAccount of(Artifact champion, Artifact challenger) {
        return new ComparisonAccount(
                Optional.of(champion.hash()),
                challenger.hash(),
                Optional.of(ArtifactChanges.of(champion, challenger)),
                Optional.empty());
    }

    public static ComparisonAccount of(Artifact challenger, HeadToHead table) {
        Optional<Artifact> champion = table.settings().champion();
        return new ComparisonAccount(
                champion.map(Artifact::hash),
                challenger.hash(),
                champion.map(old -> ArtifactChanges.of(old, challenger)),
                Optional.of(table));
    }

    public boolean isIdentical() {
        return changes.map(ArtifactChanges::isNone).orElse(false);
    }

    /** A few sentences, of which the first says it all. */
    public List<String> verdict() {
        List<String> ofChanges =
                changes.map(ChangeExhibits::new).map(ChangeExhibits::verdict).orElse(List.of());
        if (table.isEmpty() || isIdentical()) {
            return ofChanges;
        }
        return Stream.concat(
                        new TableExhibits(table.get()).verdict().stream(),
                        ofChanges.stream().skip(1))
                .toList();
    }

    /** Who was compared, and on what. */
    public List<String> basis() {
        String old = champion.map(hash -> hash.substring(0, HASH_SHOWN))
                .orElseGet(() -> "the column "
                        + Records.quote(
                                table.orElseThrow().settings().championColumn().orElseThrow()));
        return Stream.concat(
                        Stream.of("The champion (old) is " + old + ", and the challenger (new) is "
                                + challenger.substring(0, HASH_SHOWN) + "."),
                        table.stream().flatMap(found -> new TableExhibits(found).basis().stream()))
                .toList();
    }

    public List<Exhibit> exhibits() {
        int mostLines = table.isPresent() ? MOST_LINES_OF_CHANGES_BESIDE_A_TABLE : Integer.MAX_VALUE;
        return Stream.concat(
                        table.stream().flatMap(found -> new TableExhibits(found).exhibits().stream()),
                        changes.stream().flatMap(found -> new ChangeExhibits(found).exhibits(mostLines).stream()))
                .toList();
    }

    public String toText() {
        return Stream.concat(
                        Stream.of(Exhibit.ofWords("", verdict()), Exhibit.ofWords("", basis())), exhibits().stream())
                .map(Exhibit::toText)
                .collect(Collectors.joining("\n"));
    }
}
