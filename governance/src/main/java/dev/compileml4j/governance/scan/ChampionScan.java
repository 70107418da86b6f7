package dev.compileml4j.governance.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.SecondScorer;
import java.util.List;

/** A second artifact's decisions on the rows of an {@link EvidenceScan}, and the state of the feed as it sees it. */
public final class ChampionScan {
    private final SecondScorer scorer;
    private final PooledLabels pooled;

    /** Before the scan runs. Throws a {@link TableException} if the table lacks one of the champion's inputs. */
    public ChampionScan(EvidenceScan scan, Artifact champion) {
        Features features = Artifacts.content(champion).features();
        boolean encoded = scan.source().holdsEncodedFeatures();
        if (encoded && !features.equals(scan.content().features())) {
            throw new SettingException(Sentence.of(Setting.CHAMPION)
                    .then(" has other features, so both artifacts need the records themselves. Leave out ")
                    .then(Setting.ENCODED));
        }
        try {
            scorer = new SecondScorer(scan.table(), Decider.of(champion), encoded);
        } catch (TableException absent) {
            throw new TableException(
                    absent.problems().stream().map(ChampionScan::ofChampion).toList());
        }
        pooled = new PooledLabels(features, scan.table().header());
    }

    public static Problem ofChampion(Problem problem) {
        return problem.withSentence(Sentence.of("for the champion, ").then(problem.sentence()));
    }

    /** The same rows in the same order. It is valid until the next call. */
    public ScoredBlock decide(ScoredBlock block) {
        ScoredBlock own = scorer.decide(block);
        pooled.add(own);
        return own;
    }

    /** Those that the scan's own artifact did not find odd in the same way. */
    public List<OddColumn> oddColumns(ScanEvidence evidence) {
        List<OddColumn> known = evidence.summary().oddColumns();
        return scorer.oddColumns().stream()
                .filter(odd -> known.stream()
                        .noneMatch(same -> same.column().equals(odd.column())
                                && same.oddity() == odd.oddity()
                                && (same.broken() || !odd.broken())))
                .map(pooled::withoutRareExamples)
                .toList();
    }
}
