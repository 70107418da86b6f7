package dev.compileml4j.cli;

import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.compiler.PolicyChoice;
import dev.compileml4j.compiler.PolicyMaker;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        description = "Seal a cutoff, and the notice for those who miss it. The model stays as it is.",
        customSynopsis = "compileml policy ARTIFACT --data FILE --cutoff N --out ARTIFACT [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml policy decision.json --data applicants.csv --cutoff 500 --out policy.json",
            "  compileml policy decision.json --data applicants.csv --approval-rate 0.8 --refer-rate 0.05 \\",
            "      --fifth-reason inquiries --out policy.json"
        })
final class PolicyCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact. A policy that it has is replaced.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            required = true,
            paramLabel = "FILE",
            description = "All applicants, or - for standard input. Outcomes are not needed.")
    Path data;

    @Option(names = "--cutoff", paramLabel = "N", description = "The lowest latent_int that is declined.")
    @Nullable
    Long cutoff;

    @Option(names = "--cutoff-points", paramLabel = "N", description = "Or the lowest points that are not declined.")
    @Nullable
    Long cutoffPoints;

    @Option(
            names = "--approval-rate",
            paramLabel = "SHARE",
            converter = ShareOrPercent.class,
            description = "Or the share of the table to approve, such as 0.8 or 80%%.")
    @Nullable
    Double approvalRate;

    @Option(
            names = "--refer-from",
            paramLabel = "N",
            description = "The lowest latent_int that is referred, below the cutoff. Default: nobody is.")
    @Nullable
    Long referFrom;

    @Option(
            names = "--refer-points",
            paramLabel = "N",
            description = "Or the lowest points that are approved without a referral.")
    @Nullable
    Long referPoints;

    @Option(
            names = "--refer-rate",
            paramLabel = "SHARE",
            converter = ShareOrPercent.class,
            description = "Or the share of the table to refer.")
    @Nullable
    Double referRate;

    @Option(
            names = "--reference",
            paramLabel = "WHOM",
            description =
                    "Whom a notice compares the applicant with: average (the default), cutoff for those just approved, or best.")
    NoticeReference reference = NoticeReference.AVERAGE;

    @Option(
            names = "--fifth-reason",
            paramLabel = "COLUMN",
            description =
                    "A column, such as the number of inquiries, that is added as a fifth reason whenever it counts.")
    @Nullable
    String fifthReason;

    @Option(
            names = "--reasons",
            paramLabel = "FILE",
            description = "A reason dictionary for the notice. Default: the artifact's own wording.")
    @Nullable
    Path reasons;

    @Option(
            names = "--allow-suppressed",
            description = "It is intended that a suppressed column counts in the score, but is never given.")
    boolean allowSuppressed;

    @Option(
            names = "--last-resort",
            paramLabel = "SENTENCE",
            description = "What to tell an applicant against whom only suppressed columns count.")
    @Nullable
    String lastResort;

    @Mixin
    WeightOptions weights = new WeightOptions();

    @Mixin
    ArtifactOption out = new ArtifactOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Mixin
    TableOptions table = new TableOptions(this);

    @Override
    int run() throws IOException {
        PolicyMaker maker = checked(this::maker);
        Artifact old = Artifact.load(artifact);
        out.save(
                this,
                () -> {
                    PolicyChoice choice = maker.addTo(old, shift.applyTo(encoded.applyTo(table.source(data))));
                    choice.problems().forEach(console::warning);
                    return choice;
                },
                PolicyChoice::artifact,
                PolicyChoice::summary);
        return 0;
    }

    private PolicyMaker maker() {
        PolicyMaker.Builder builder = PolicyMaker.builder().reference(reference).allowSuppressed(allowSuppressed);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        Optional.ofNullable(cutoffPoints).ifPresent(builder::cutoffPoints);
        Optional.ofNullable(approvalRate).ifPresent(builder::approvalRate);
        Optional.ofNullable(referFrom).ifPresent(builder::referFrom);
        Optional.ofNullable(referPoints).ifPresent(builder::referPoints);
        Optional.ofNullable(referRate).ifPresent(builder::referRate);
        Optional.ofNullable(fifthReason).ifPresent(builder::fifthReason);
        Optional.ofNullable(reasons).ifPresent(builder::reasons);
        Optional.ofNullable(lastResort).ifPresent(builder::lastResort);
        weights.passTo(builder::weightColumn, builder::unweighted);
        return builder.build();
    }

    static final class ShareOrPercent implements ITypeConverter<Double> {
        @Override
        public Double convert(String typed) {
            boolean percent = typed.endsWith("%");
            try {
                return new BigDecimal(typed.replaceFirst("\\s*%$", ""))
                        .movePointLeft(percent ? 2 : 0)
                        .doubleValue();
            } catch (NumberFormatException e) {
                throw new TypeConversionException("'" + typed + "' is not a share such as 0.8 or 80%");
            }
        }
    }
}
