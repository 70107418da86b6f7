package dev.compileml4j.compiler.policy;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The lowest {@code latent_int} that is not approved, and the lowest that is declined. */
public record ActionLines(long referFrom, long cutoff) {
    /** A rate that is missed by more than this is worth a word. */
    private static final double RATE_SLACK = 0.01;

    /** Refuses what can be seen to be wrong before the table is read. */
    public static void check(ArtifactContent content, StatedLine main, Optional<StatedLine> referral) {
        Stream.concat(Stream.of(main), referral.stream())
                .filter(line -> !line.isShare())
                .forEach(line -> line.score(content));
    }

    /** An approval rate is the share approved outright, so its referral zone takes from the declined. */
    public static ActionLines of(
            ArtifactContent content,
            ScoredApplicants applicants,
            StatedLine main,
            Optional<StatedLine> referral,
            Consumer<Problem> warnings) {
        long line = main.isShare() ? applicants.scoreWithShareBelow(main.amount()) : main.score(content);
        double below = applicants.between(0, line).shareOf(applicants.all());
        long other = referral.map(zone -> zone.isShare()
                        ? applicants.scoreWithShareBelow(below + (main.isShare() ? 1 : -1) * zone.amount())
                        : zone.score(content))
                .orElse(line);
        ActionLines lines = main.isShare() ? new ActionLines(line, other) : new ActionLines(other, line);
        lines.requireApprovals(content, applicants, line <= applicants.lowestScore() ? main : referral.orElse(main));
        if (referral.isPresent() && lines.referFrom >= lines.cutoff) {
            throw referral.get()
                    .refusal(Sentence.of(" leaves no referral zone: applicants would be referred from a latent_int of "
                            + lines.referFrom + ", but declined from " + lines.cutoff
                            + ". The zone lies on the safer side of the cutoff"));
        }
        if (lines.cutoff > applicants.highestScore()) {
            warnings.accept(CompileCode.CUTOFF_DOUBTFUL.of(main.mention()
                    .then(" declines nobody in the table. ")
                    .then(range(content, applicants))
                    .then(".")));
        }
        warnIfMissed(main, below, warnings);
        referral.ifPresent(zone -> warnIfMissed(
                zone, applicants.between(lines.referFrom, lines.cutoff).shareOf(applicants.all()), warnings));
        return lines;
    }

    private void requireApprovals(ArtifactContent content, ScoredApplicants applicants, StatedLine cause) {
        if (referFrom <= applicants.lowestScore()) {
            throw cause.refusal(Sentence.of(" approves nobody in the table. ").then(range(content, applicants)));
        }
    }

    private static Sentence range(ArtifactContent content, ScoredApplicants applicants) {
        Sentence scores = Sentence.of("Its latent_int runs from " + applicants.lowestScore() + " to "
                + applicants.highestScore() + ", and higher is riskier");
        return content.points()
                .map(points -> scores.then("; its points, which ")
                        .then(Setting.CUTOFF_POINTS)
                        .then(" takes, run from " + points.of(applicants.highestScore()) + " to "
                                + points.of(applicants.lowestScore())))
                .orElse(scores);
    }

    private static void warnIfMissed(StatedLine line, double share, Consumer<Problem> warnings) {
        if (line.isShare() && Math.abs(share - line.amount()) > RATE_SLACK) {
            warnings.accept(CompileCode.CUTOFF_DOUBTFUL.of(line.mention()
                    .then(" cannot be met, since applicants with one score get one action. The nearest is "
                            + TextTable.percent(share, 1) + ".")));
        }
    }
}
