package dev.compileml4j.parquet.column;

import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** What a column's stored values stand for. */
enum CellMeaning {
    INTEGER,
    UNSIGNED,
    FLOAT,
    DOUBLE,
    DECIMAL,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    /** The twelve bytes of Impala, Hive and Spark. */
    INT96_TIMESTAMP,
    DURATION,
    PERIOD,
    UUID,
    TEXT,
    /** Bytes of no stated meaning, which is how older writers store text. */
    BYTES;

    private static final int UUID_BYTES = 16;

    boolean isNumber() {
        return this == INTEGER || this == UNSIGNED || this == FLOAT || this == DOUBLE || this == DECIMAL;
    }

    /** Nothing for a column whose type is not read, or does not fit the way in which it is stored. */
    static Optional<CellMeaning> of(SchemaElement column) {
        Optional<CellMeaning> stated;
        if (column.isSetLogicalType()) {
            stated = of(column.getLogicalType(), column.getType());
        } else if (column.isSetConverted_type()) {
            stated = of(column.getConverted_type());
        } else {
            stated = Optional.of(of(column.getType()));
        }
        return stated.filter(meaning -> meaning.fits(column));
    }

    private static Optional<CellMeaning> of(LogicalType type, Type stored) {
        if (!type.isSet()) {
            return Optional.empty(); // newer than the library
        }
        return switch (type.getSetField()) {
            case STRING, ENUM, JSON -> Optional.of(TEXT);
            case INTEGER -> Optional.of(type.getINTEGER().isIsSigned() ? INTEGER : UNSIGNED);
            case DECIMAL -> Optional.of(DECIMAL);
            case DATE -> Optional.of(DATE);
            case TIME -> Optional.of(TIME);
            case TIMESTAMP -> Optional.of(TIMESTAMP);
            case UUID -> Optional.of(UUID);
            case UNKNOWN -> Optional.of(of(stored)); // a column of nothing but nulls
            default -> Optional.empty();
        };
    }

    private static Optional<CellMeaning> of(ConvertedType type) {
        return switch (type) {
            case UTF8, ENUM, JSON -> Optional.of(TEXT);
            case INT_8, INT_16, INT_32, INT_64 -> Optional.of(INTEGER);
            case UINT_8, UINT_16, UINT_32, UINT_64 -> Optional.of(UNSIGNED);
            case DECIMAL -> Optional.of(DECIMAL);
            case DATE -> Optional.of(DATE);
            case TIME_MILLIS, TIME_MICROS -> Optional.of(TIME);
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Optional.of(TIMESTAMP);
            default -> Optional.empty();
        };
    }

    private static CellMeaning of(Type stored) {
        return switch (stored) {
            case BOOLEAN -> BOOLEAN;
            case INT32, INT64 -> INTEGER;
            case INT96 -> INT96_TIMESTAMP;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> BYTES;
        };
    }

    private boolean fits(SchemaElement column) {
        CellMeaning stored = of(column.getType());
        if (column.getType() == Type.FIXED_LEN_BYTE_ARRAY && column.getType_length() < 1) {
            return false;
        }
        return switch (this) {
            case UNSIGNED, TIME -> stored == INTEGER;
            case DATE -> column.getType() == Type.INT32;
            case TIMESTAMP -> column.getType() == Type.INT64;
            case DECIMAL -> stored == INTEGER || stored == BYTES;
            case UUID -> column.getType() == Type.FIXED_LEN_BYTE_ARRAY && column.getType_length() == UUID_BYTES;
            case TEXT -> stored == BYTES;
            default -> stored == this;
        };
    }
}
