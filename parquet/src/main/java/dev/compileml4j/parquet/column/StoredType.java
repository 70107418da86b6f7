package dev.compileml4j.parquet.column;

import dev.compileml4j.data.block.ShortestDecimal;
import dev.compileml4j.data.block.TextCells;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The type of a column that is not nested. It gives stored values the meaning that those of a table in memory have. */
public final class StoredType {
    private static final int INT96_BYTES = 12;
    private static final int MAX_SCALE = 1000;

    public static final StoredType INTEGER =
            new StoredType(new SchemaElement().setType(Type.INT64), CellMeaning.INTEGER);
    public static final StoredType DOUBLE =
            new StoredType(new SchemaElement().setType(Type.DOUBLE), CellMeaning.DOUBLE);
    public static final StoredType TEXT = new StoredType(
            new SchemaElement()
                    .setType(Type.BYTE_ARRAY)
                    .setConverted_type(ConvertedType.UTF8)
                    .setLogicalType(LogicalType.STRING(new StringType())),
            CellMeaning.TEXT);

    private final SchemaElement element;
    private final CellMeaning meaning;
    private final Type physical;
    private final int scale;
    private final ClockText clock;

    private StoredType(SchemaElement element, CellMeaning meaning) {
        this.element = element;
        this.meaning = meaning;
        this.physical = element.getType();
        this.scale = element.isSetLogicalType() && element.getLogicalType().isSetDECIMAL()
                ? element.getLogicalType().getDECIMAL().getScale()
                : element.getScale();
        this.clock = ClockText.of(element);
    }

    /** Nothing if the type is not one that is read. */
    public static Optional<StoredType> of(SchemaElement column) {
        return CellMeaning.of(column)
                .map(meaning -> new StoredType(column, meaning))
                .filter(type -> type.scale >= 0 && type.scale <= MAX_SCALE);
    }

    /** A column of this type that may hold nulls. */
    public SchemaElement named(String name) {
        SchemaElement column = element.deepCopy().setName(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        column.unsetField_id();
        return column;
    }

    /** Whether the same stored value means the same in both. */
    public boolean isLike(StoredType other) {
        return meaning == other.meaning
                && physical == other.physical
                && width() == other.width()
                && scale == other.scale
                && element.getPrecision() == other.element.getPrecision()
                && ((meaning != CellMeaning.TIME && meaning != CellMeaning.TIMESTAMP) || clock.equals(other.clock));
    }

    public Type physical() {
        return physical;
    }

    /** Whether a value is one of the {@link StoredBytes}, and not a word. */
    public boolean isBytes() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY || physical == Type.INT96;
    }

    /** The bytes of one value; 0 for a boolean, and where each has its own length. */
    public int width() {
        return switch (physical) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    public boolean isNumber() {
        return meaning.isNumber();
    }

    /** For a type of numbers: NaN for a null. */
    public double number(StoredValues values, int row) {
        if (values.isNull(row)) {
            return Double.NaN;
        }
        long word = values.word(row);
        return switch (meaning) {
            case INTEGER -> (double) word;
            case DOUBLE -> Double.longBitsToDouble(word);
            case FLOAT -> ShortestDecimal.widen(Float.intBitsToFloat((int) word));
            case UNSIGNED -> word >= 0 ? (double) word : Double.parseDouble(unsigned(word));
            default -> decimalNumber(values, row);
        };
    }

    /** Puts {@link #number} of consecutive rows at the start of {@code into}. */
    public void numbers(StoredValues values, int firstRow, int count, double[] into) {
        if (meaning == CellMeaning.INTEGER) {
            convertIntegers(values.words(), firstRow, count, into);
        } else if (meaning == CellMeaning.DOUBLE) {
            convertDoubles(values.words(), firstRow, count, into);
        } else {
            for (int row = 0; row < count; row++) {
                into[row] = number(values, firstRow + row);
            }
        }
        boolean[] nulls = values.nulls();
        for (int row = 0; row < count && nulls.length > 0; row++) {
            if (nulls[firstRow + row]) {
                into[row] = Double.NaN;
            }
        }
    }

    private static void convertIntegers(long[] words, int from, int count, double[] into) {
        for (int row = 0; row < count; row++) {
            into[row] = (double) words[from + row];
        }
    }

    private static void convertDoubles(long[] words, int from, int count, double[] into) {
        for (int row = 0; row < count; row++) {
            into[row] = Double.longBitsToDouble(words[from + row]);
        }
    }

    private double decimalNumber(StoredValues values, int row) {
        return isBytes()
                ? ScaledInteger.toDouble(values.entry(row).bytes(), scale)
                : ScaledInteger.toDouble(values.word(row), scale);
    }

    private BigDecimal decimal(StoredValues values, int row) {
        if (!isBytes()) {
            return BigDecimal.valueOf(values.word(row), scale);
        }
        byte[] digits = values.entry(row).bytes();
        return digits.length == 0 ? BigDecimal.ZERO : new BigDecimal(new BigInteger(digits), scale);
    }

    private String unsigned(long word) {
        return physical == Type.INT32 ? Integer.toUnsignedString((int) word) : Long.toUnsignedString(word);
    }

    /** Whether a cell of text would be missing too. */
    public boolean isMissing(StoredValues values, int row) {
        if (values.isNull(row)) {
            return true;
        }
        return switch (meaning) {
            case FLOAT -> Float.isNaN(Float.intBitsToFloat((int) values.word(row)));
            case DOUBLE -> Double.isNaN(Double.longBitsToDouble(values.word(row)));
            case TEXT, BYTES -> {
                String text = values.entry(row).text();
                yield text != null && TextCells.isMissing(text);
            }
            default -> false;
        };
    }

    /** The cell's text, which is empty for a null or a NaN. It is null where text is stored that is not UTF-8. */
    public @Nullable String text(StoredValues values, int row) {
        if (values.isNull(row)) {
            return "";
        }
        long word = values.word(row);
        return switch (meaning) {
            case TEXT -> values.entry(row).text();
            case BYTES -> textOrHex(values.entry(row));
            case INTEGER -> Long.toString(word);
            case UNSIGNED -> unsigned(word);
            case FLOAT, DOUBLE -> isMissing(values, row) ? "" : ShortestDecimal.plain(number(values, row));
            case DECIMAL -> ShortestDecimal.plain(decimal(values, row));
            case BOOLEAN -> Boolean.toString(word != 0);
            case DATE -> LocalDate.ofEpochDay(word).toString();
            case TIME -> clock.time(word);
            case TIMESTAMP -> clock.timestamp(word);
            case INT96_TIMESTAMP -> clock.int96(values.entry(row).bytes());
            case UUID -> {
                ByteBuffer halves = ByteBuffer.wrap(values.entry(row).bytes());
                yield new UUID(halves.getLong(), halves.getLong()).toString();
            }
        };
    }

    private static String textOrHex(StoredBytes value) {
        String text = value.text();
        return text != null ? text : "0x" + HexFormat.of().formatHex(value.bytes());
    }
}
