package dev.compileml4j.cli;

import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.Recipe;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Records;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the columns of a table of past cases are, which {@code profile} shares with training. */
final class ColumnFlags {
    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            required = true,
            description = "The past cases, one a row.")
    Path data;

    @Option(names = "--recipe", paramLabel = "FILE", description = "Your choices as a YAML file. Flags override it.")
    @Nullable
    Path recipe;

    @Option(names = "--y-col", paramLabel = "COLUMN", description = "The outcome. Rows without one are left out.")
    @Nullable
    String outcome;

    @Option(
            names = "--bad-value",
            paramLabel = "VALUE",
            description = "The bad outcome. Not needed for 0/1, true/false, yes/no or good/bad.")
    @Nullable
    String badValue;

    @Option(names = "--weight-col", paramLabel = "COLUMN", description = "Sample weights.")
    @Nullable
    String weight;

    @Option(names = "--count-col", paramLabel = "COLUMN", description = "How many cases each row stands for.")
    @Nullable
    String countColumn;

    @Option(
            names = "--entity-col",
            paramLabel = "COLUMN",
            description = "Names each row's customer, whose rows then stay in one fold.")
    @Nullable
    String entityColumn;

    @Option(
            names = "--date-col",
            paramLabel = "COLUMN",
            description = "The rows' dates. The latest period gives an out-of-time Gini.")
    @Nullable
    String dateColumn;

    @Option(names = "--ignore", paramLabel = "COLUMN", split = ",", description = "Columns that are no features.")
    List<String> ignore = new ArrayList<>();

    @Option(
            names = "--prohibited",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns that must never be inputs.")
    List<String> prohibited = new ArrayList<>();

    @Option(names = "--only", paramLabel = "COLUMN", split = ",", description = "The only columns that may be inputs.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--include",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns to use although they look like dates or identifiers.")
    List<String> include = new ArrayList<>();

    @Option(
            names = "--categorical",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns of categories that look numeric. Text columns need no mention.")
    List<String> categorical = new ArrayList<>();

    @Option(
            names = "--special-values",
            paramLabel = "COLUMN=NUMBER,...",
            description = "A column's codes that are no quantities, as in bureau=0,-9,late=99. A number before any"
                    + " column is a code wherever it could not be a quantity.")
    List<String> specialValues = new ArrayList<>();

    @Option(names = "--min-bin-rows", paramLabel = "N", description = "The fewest rows of a bin, or of a grid's cell.")
    @Nullable
    Integer minBinRows;

    @Option(names = "--min-bin-share", paramLabel = "SHARE", description = "The same, as a share of the rows.")
    @Nullable
    Double minBinShare;

    CompileOptions.Builder builder(Console console) {
        CompileOptions.Builder options = (recipe == null
                        ? CompileOptions.builder()
                        : CompileOptions.builder(Recipe.read(recipe)))
                .ignore(ignore)
                .prohibited(prohibited)
                .categorical(categorical)
                .include(include)
                .listener(console);
        addSpecialValues(options);
        Optional.of(only).filter(columns -> !columns.isEmpty()).ifPresent(options::only);
        Optional.ofNullable(outcome).ifPresent(options::outcomeColumn);
        Optional.ofNullable(badValue).ifPresent(options::badValue);
        Optional.ofNullable(weight).ifPresent(options::weightColumn);
        Optional.ofNullable(entityColumn).ifPresent(options::entityColumn);
        Optional.ofNullable(dateColumn).ifPresent(options::dateColumn);
        Optional.ofNullable(countColumn).ifPresent(options::countColumn);
        Optional.ofNullable(minBinRows).ifPresent(options::minBinRows);
        Optional.ofNullable(minBinShare).ifPresent(options::minBinShare);
        return options;
    }

    /** In each list, a number belongs to the last column that was named before it. */
    private void addSpecialValues(CompileOptions.Builder options) {
        List<Double> unowned = new ArrayList<>();
        for (String list : specialValues) {
            String column = null;
            for (String item : list.split(",", -1)) {
                int equals = item.lastIndexOf('=');
                column = equals < 0 ? column : item.substring(0, equals).strip();
                double code = code(item.substring(equals + 1).strip());
                if (column == null) {
                    unowned.add(code);
                } else {
                    options.specialValues(column, List.of(code));
                }
            }
        }
        if (!unowned.isEmpty()) {
            options.specialValues(unowned);
        }
    }

    private static double code(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            throw new SettingException(Sentence.of(Setting.SPECIAL_VALUES)
                    .then(": " + Records.quote(text)
                            + " is not a number. Give each column and then its codes, as in bureau=0,-9,late=99"));
        }
    }
}
