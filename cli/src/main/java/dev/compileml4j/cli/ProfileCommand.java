package dev.compileml4j.cli;

import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.DataProfile;
import dev.compileml4j.compiler.Profiler;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show each column's type, gaps, bins, bad rates and information value.",
        customSynopsis = "compileml profile --data FILE --y-col COLUMN [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Columns are read as compile reads them. A recipe's cuts and groups give the bins.",
            "",
            "Examples:",
            "  compileml profile --data loans.csv --y-col status --ignore loan_id",
            "  compileml profile --data loans.csv --recipe recipe.yaml --format csv --out bins.csv"
        })
final class ProfileCommand extends Subcommand {
    enum Format {
        TEXT,
        CSV,
        JSON
    }

    @Mixin
    ColumnFlags columns = new ColumnFlags();

    @Option(names = "--format", paramLabel = "text|csv|json", description = "Default: text.")
    Format format = Format.TEXT;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    TableOptions table = new TableOptions(this);

    @Override
    int run() throws IOException {
        require(columns.outcome != null || columns.recipe != null, "Name the outcome column with --y-col");
        CompileOptions options = checked(() -> columns.builder(console).build());
        writeResult(out.path, () -> Profiler.profile(table.source(columns.data), options), this::render);
        return 0;
    }

    private String render(DataProfile profile) {
        return switch (format) {
            case TEXT -> profile.toText();
            case CSV -> profile.toCsv();
            case JSON -> profile.toJson();
        };
    }
}
