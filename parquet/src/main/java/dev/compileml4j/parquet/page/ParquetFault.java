package dev.compileml4j.parquet.page;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import java.util.Locale;

/** A refusal that does not know its file or column yet. */
public final class ParquetFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ParquetCode code;

    /** The words follow the name of a file or a column and a colon. */
    public ParquetFault(ParquetCode code, String words) {
        super(words);
        this.code = code;
    }

    public static ParquetFault damaged(String sign) {
        return new ParquetFault(
                ParquetCode.DAMAGED_PARQUET,
                "the Parquet data is cut short or damaged: " + sign + ". Copy or write the file again");
    }

    public static ParquetFault pastLimit(String what, long limit, String unit, String remedy) {
        return new ParquetFault(
                ParquetCode.PARQUET_PAST_A_LIMIT,
                String.format(Locale.ROOT, "%s has more than the limit of %,d %s. %s", what, limit, unit, remedy));
    }

    public TableException in(String file) {
        return new TableException(Problem.of(code, String.valueOf(getMessage())).inFile(file));
    }

    public TableException in(String file, String column) {
        return new TableException(Problem.of(code, "column " + Records.quote(column) + ": " + getMessage())
                .inFile(file)
                .inColumn(column));
    }
}
