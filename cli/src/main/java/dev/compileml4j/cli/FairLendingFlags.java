package dev.compileml4j.cli;

import dev.compileml4j.governance.FairLendingBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of fair lending that {@code fairness} and {@code report} share. */
final class FairLendingFlags {
    @Option(
            names = "--group-cuts",
            paramLabel = "N",
            split = ",",
            description = "Group by ranges of a number. 25,62 gives under 25, 25 to under 62, and 62 and over.")
    List<Double> cuts = new ArrayList<>();

    @Option(
            names = "--group-special",
            paramLabel = "CODE",
            split = ",",
            description = "Codes that belong in no range. Those of an input are known.")
    List<Double> specialValues = new ArrayList<>();

    @Option(
            names = "--proxy-threshold",
            paramLabel = "STRENGTH",
            description = "The strength, up to 1, from which an input is flagged as a proxy. Default: 0.3.")
    @Nullable
    Double proxyThreshold;

    @Option(
            names = "--age-col",
            paramLabel = "COLUMN",
            description = "Age in years, for the age-62 rule. Default: the one input that is plainly an age.")
    @Nullable
    String ageColumn;

    @Option(
            names = "--least-age",
            paramLabel = "YEARS",
            description = "The youngest that an applicant can be. Default: 18.")
    @Nullable
    Integer leastAge;

    void passTo(FairLendingBuilder<?> builder) {
        if (!cuts.isEmpty()) {
            builder.groupCuts(cuts.stream().mapToDouble(Double::doubleValue).toArray());
        }
        builder.groupSpecialValues(
                specialValues.stream().mapToDouble(Double::doubleValue).toArray());
        Optional.ofNullable(proxyThreshold).ifPresent(builder::proxyThreshold);
        Optional.ofNullable(ageColumn).ifPresent(builder::ageColumn);
        Optional.ofNullable(leastAge).ifPresent(builder::leastAge);
    }
}
