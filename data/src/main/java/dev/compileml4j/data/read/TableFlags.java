package dev.compileml4j.data.read;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.text.Tokenizer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The settings of a table's source, as a user typed them. Each is null if it was not given. */
public record TableFlags(
        @Nullable String encoding,
        @Nullable String delimiter,
        @Nullable String decimal,
        @Nullable EmptyRows emptyRows,
        @Nullable String names,
        @Nullable Dash dash) {

    /** Throws {@link SettingException} for a setting that cannot be used. */
    public TableSource source(Path path) {
        TableSource source = TableSource.of(path);
        source = encoding == null ? source : source.withEncoding(charset(encoding));
        source = delimiter == null ? source : source.withDelimiter(character(delimiter));
        source = decimal == null ? source : source.withDecimalMark(mark(decimal));
        source = names == null ? source : source.withColumnNames(Tokenizer.split("the column names", names));
        source = dash == null ? source : source.withDash(dash);
        return emptyRows == null ? source : source.withEmptyRows(emptyRows);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SettingException(Sentence.of(Setting.ENCODING)
                    .then(" '" + name + "' is no encoding that Java knows. Try windows-1252, ISO-8859-1 or UTF-16"));
        }
    }

    private static char character(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "tab", "\\t" -> '\t';
            case "bar" -> '|';
            case "space" -> ' ';
            default -> {
                if (name.length() != 1) {
                    throw new SettingException(Sentence.of(Setting.DELIMITER)
                            .then(" takes one character, or comma, semicolon, tab, bar or space"));
                }
                yield name.charAt(0);
            }
        };
    }

    private static DecimalMark mark(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "point", "." -> DecimalMark.POINT;
            case "comma", "," -> DecimalMark.COMMA;
            default ->
                throw new SettingException(
                        Sentence.of(Setting.DECIMAL_MARK).then(" takes point or comma, not '" + name + "'"));
        };
    }
}
