package dev.compileml4j.cli;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.Fairness;
import dev.compileml4j.runtime.Artifact;
import java.util.List;

/** The column whose groups are compared when {@code --group-col} is left out: the artifact's one prohibited column. */
final class DefaultGroup {
    private DefaultGroup() {}

    static String of(Artifact artifact, Subcommand command) {
        List<String> prohibited = Fairness.prohibitedColumns(artifact);
        command.require(
                prohibited.size() == 1,
                "Name the column of groups with --group-col"
                        + (prohibited.isEmpty()
                                ? ""
                                : ". The artifact's prohibited columns are " + Records.quote(prohibited)));
        command.console.note("Comparing the groups of the prohibited column " + Records.quote(prohibited.get(0)) + ".");
        return prohibited.get(0);
    }
}
