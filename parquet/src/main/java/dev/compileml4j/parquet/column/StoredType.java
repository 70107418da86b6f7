package dev.compileml4j.parquet.column;

import dev.compileml4j.data.block.ShortestDecimal;
import dev.compileml4j.data.block.TextCells;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongFunction;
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

    /** Empty unless the column holds periods. */
    private final String frequency;

    private final LongFunction<String> periodText;

    private StoredType(SchemaElement element, CellMeaning meaning) {
        this(element, meaning, ClockText.of(element), "");
    }

    private StoredType(SchemaElement element, CellMeaning meaning, ClockText clock, String frequency) {
        this.element = element;
        this.meaning = meaning;
        this.physical = element.getType();
        this.scale = element.isSetLogicalType() && element.getLogicalType().isSetDECIMAL()
                ? element.getLogicalType().getDECIMAL().getScale()
                : element.getScale();
        this.clock = clock;
        this.frequency = frequency;
        this.periodText =
                frequency.isEmpty() ? Long::toString : PeriodText.of(frequency).orElseThrow();
    }

    /** Nothing if the type is not one that is read. */
    public static Optional<StoredType> of(SchemaElement column) {
        return CellMeaning.of(column)
                .map(meaning -> new StoredType(column, meaning))
                .filter(type -> type.scale >= 0 && type.scale <= MAX_SCALE);
    }

    /** This type with the meaning that its writer states, or nothing if that is not one that is read. */
    public Optional<StoredType> as(StatedType stated) {
        boolean counts = meaning == CellMeaning.INTEGER;
        if (stated instanceof StatedType.Zoned zoned && isTimestamp()) {
            return clock.in(zoned.zone()).map(local -> new StoredType(element, meaning, local, ""));
        } else if (stated instanceof StatedType.Elapsed elapsed && (counts || meaning == CellMeaning.TIME)) {
            // One writer stores them as times of day, in a unit of its own.
            long unitsPerSecond = counts ? elapsed.unitsPerSecond() : clock.unitsPerSecond();
            return Optional.of(
                    new StoredType(element, CellMeaning.DURATION, new ClockText(unitsPerSecond, Optional.empty()), ""));
        } else if (stated instanceof StatedType.Periods periods && counts) {
            return PeriodText.of(periods.frequency())
                    .map(known -> new StoredType(element, CellMeaning.PERIOD, clock, periods.frequency()));
        }
        boolean speaksForItself = meaning == CellMeaning.TEXT || meaning == CellMeaning.UUID;
        return stated instanceof StatedType.Foreign && !speaksForItself ? Optional.empty() : Optional.of(this);
    }

    private boolean isTimestamp() {
        return meaning == CellMeaning.TIMESTAMP || meaning == CellMeaning.INT96_TIMESTAMP;
    }

    /** The zone of a column of timestamps, unless it is UTC, which Parquet's own type states. */
    public Optional<ZoneId> statedZone() {
        return clock.zone().filter(zone -> !zone.equals(ZoneOffset.UTC));
    }

    /** Whether a column of {@link #named} would show bare integers in place of what they mean. */
    public boolean lacksParquetType() {
        return meaning == CellMeaning.DURATION || meaning == CellMeaning.PERIOD;
    }

    /** What a message calls it. It differs for two types that are not {@link #isLike alike}. */
    public String words() {
        String unit = " (units of 1/" + clock.unitsPerSecond() + " s)";
        String zone = clock.zone()
                .map(id -> " in " + (id.equals(ZoneOffset.UTC) ? "UTC" : id.getId()))
                .orElse("");
        return switch (meaning) {
            case INTEGER -> Byte.SIZE * width() + "-bit integer";
            case UNSIGNED -> "unsigned " + Byte.SIZE * width() + "-bit integer";
            case DECIMAL ->
                "decimal(" + element.getPrecision() + ", " + scale + ") stored as " + physical
                        + (physical == Type.FIXED_LEN_BYTE_ARRAY ? "(" + width() + ")" : "");
            case TIME -> "time" + zone + unit;
            case TIMESTAMP -> "timestamp" + zone + unit;
            case INT96_TIMESTAMP -> "INT96 timestamp" + zone;
            case DURATION -> "duration" + unit;
            case PERIOD -> "period[" + frequency + "]";
            default ->
                meaning.name().toLowerCase(Locale.ROOT)
                        + (physical == Type.FIXED_LEN_BYTE_ARRAY ? "(" + width() + ")" : "");
        };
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
                && frequency.equals(other.frequency)
                && (!(isTimestamp() || meaning == CellMeaning.TIME || meaning == CellMeaning.DURATION)
                        || clock.equals(other.clock));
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

    /**
     * The cell's text, which is empty for a null or a NaN. It is null where text is stored that is not UTF-8.
     *
     * @throws DateTimeException or an {@link ArithmeticException} for a period beyond any calendar
     */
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
            case DURATION -> clock.duration(word);
            case PERIOD -> periodText.apply(word);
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
