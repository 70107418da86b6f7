package dev.compileml4j.cli;

import dev.compileml4j.scoring.scan.TypedRow;
import dev.compileml4j.scoring.scan.TypedRow.Form;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give one record in place of a table. */
final class OneRowOptions {
    @Option(
            names = "--record",
            paramLabel = "JSON",
            description = "One record, as a JSON object of the artifact's inputs. A missing value is null.")
    @Nullable
    String record;

    @Option(
            names = "--features",
            paramLabel = "V,V,...",
            description = "One record, as its values in the order of the inputs that inspect lists. Leave a missing"
                    + " value empty. With --encoded, the numeric features.")
    @Nullable
    String features;

    /** The record, or empty if the command was given a table instead. */
    Optional<TypedRow> row(Subcommand command, boolean hasTable, boolean encoded) {
        command.require(
                (hasTable ? 1 : 0) + (record == null ? 0 : 1) + (features == null ? 0 : 1) == 1,
                "give either --data FILE, --record JSON or --features \"V,V,...\"");
        if (record != null) {
            command.require(!encoded, "--record takes a record's own columns: drop --encoded");
            return Optional.of(new TypedRow("--record", record, Form.JSON));
        }
        return Optional.ofNullable(features)
                .map(values -> new TypedRow("--features", values, encoded ? Form.FEATURES : Form.INPUTS));
    }
}
