package dev.compileml4j.parquet.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/**
 * Spells a column's times, as in {@code 2024-01-31 09:30:00.25}. The machine's zone has no say.
 *
 * @param utc whether they are instants, which are spelt in UTC and end in {@code +00:00}
 */
record ClockText(long unitsPerSecond, boolean utc) {
    private static final long MILLIS = 1000;
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** Only that of a column of times means anything. */
    static ClockText of(SchemaElement column) {
        LogicalType type = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
        if (type.isSetTIMESTAMP()) {
            return of(type.getTIMESTAMP().getUnit(), type.getTIMESTAMP().isIsAdjustedToUTC());
        } else if (type.isSetTIME()) {
            return of(type.getTIME().getUnit(), type.getTIME().isIsAdjustedToUTC());
        } else if (column.isSetConverted_type()) {
            ConvertedType old = column.getConverted_type();
            boolean millis = old == ConvertedType.TIME_MILLIS || old == ConvertedType.TIMESTAMP_MILLIS;
            return new ClockText(millis ? MILLIS : MICROS, true);
        }
        return new ClockText(NANOS, false);
    }

    private static ClockText of(TimeUnit unit, boolean utc) {
        if (unit.isSetMILLIS()) {
            return new ClockText(MILLIS, utc);
        }
        return new ClockText(unit.isSetMICROS() ? MICROS : NANOS, utc);
    }

    String timestamp(long unitsFrom1970) {
        return timestamp(0, unitsFrom1970);
    }

    /** The nanoseconds of the day, and then the Julian day. */
    String int96(byte[] bytes) {
        ByteBuffer parts = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return timestamp(parts.getInt(Long.BYTES) - JULIAN_DAY_OF_1970, parts.getLong(0));
    }

    private String timestamp(long day, long units) {
        long unitsPerDay = unitsPerSecond * SECONDS_PER_DAY;
        return LocalDate.ofEpochDay(day + Math.floorDiv(units, unitsPerDay)) + " "
                + time(Math.floorMod(units, unitsPerDay));
    }

    String time(long unitsFromMidnight) {
        long seconds = unitsFromMidnight / unitsPerSecond;
        long fraction = unitsFromMidnight % unitsPerSecond;
        StringBuilder text = new StringBuilder();
        addTwoDigits(text, seconds / 3600).append(':');
        addTwoDigits(text, seconds / 60 % 60).append(':');
        addTwoDigits(text, seconds % 60);
        if (fraction > 0) {
            String digits = Long.toString(unitsPerSecond + fraction);
            text.append('.').append(digits, 1, digits.length());
            while (text.charAt(text.length() - 1) == '0') {
                text.setLength(text.length() - 1);
            }
        }
        return text.append(utc ? "+00:00" : "").toString();
    }

    private static StringBuilder addTwoDigits(StringBuilder text, long number) {
        return text.append(number < 10 ? "0" : "").append(number);
    }
}
