package dev.compileml4j.compiler.policy;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;

/**
 * A line between two actions, as the user said it.
 *
 * @param setting the option that said it
 * @param amount a {@code latent_int}, points or a share, as that option has it
 */
public record StatedLine(Setting setting, double amount) {
    public boolean isShare() {
        return setting == Setting.APPROVAL_RATE || setting == Setting.REFER_RATE;
    }

    /** The lowest score on the riskier side. Points name the lowest points on the safer side. Not for a share. */
    long score(ArtifactContent content) {
        boolean inPoints = setting == Setting.CUTOFF_POINTS || setting == Setting.REFER_POINTS;
        if (inPoints && content.points().isEmpty()) {
            throw refusal(
                    Sentence.of(" needs an artifact that was compiled to points. Give the line as a latent_int with ")
                            .then(setting == Setting.CUTOFF_POINTS ? Setting.CUTOFF : Setting.REFER_FROM));
        }
        long offset = content.points().map(Points::offset).orElse(0L);
        double score = inPoints ? offset + 1 - amount : amount;
        if (score < 1 || score > content.scale()) {
            long least = inPoints ? offset + 1 - content.scale() : 1;
            throw refusal(Sentence.of(" is outside this artifact's range. Give one from " + least + " to "
                    + (least + content.scale() - 1)));
        }
        return (long) score;
    }

    /** The option with its value. */
    Sentence mention() {
        return Sentence.of("").then(setting, ShortestDouble.plain(amount));
    }

    CompileRefusal refusal(Sentence predicate) {
        return new CompileRefusal(CompileCode.CUTOFF_UNUSABLE.of(mention().then(predicate)));
    }
}
