package dev.compileml4j.parquet.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/**
 * Spells a column's times, as in {@code 2024-01-31 09:30:00.25}. The machine's zone has no say.
 *
 * @param zone present for instants, which are spelt in it and end in their offset, such as {@code +01:00}
 */
record ClockText(long unitsPerSecond, Optional<ZoneId> zone) {
    private static final long MILLIS = 1000;
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private ClockText(long unitsPerSecond, boolean utc) {
        this(unitsPerSecond, utc ? Optional.of(ZoneOffset.UTC) : Optional.empty());
    }

    /** Nothing if Java does not know the zone. */
    Optional<ClockText> in(String zoneName) {
        try {
            ZoneId named = ZoneId.of(zoneName, Map.of("EST", "-05:00", "MST", "-07:00", "HST", "-10:00"));
            return Optional.of(new ClockText(unitsPerSecond, Optional.of(named.normalized())));
        } catch (DateTimeException unknown) {
            return Optional.empty();
        }
    }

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
        long seconds = day * SECONDS_PER_DAY + Math.floorDiv(units, unitsPerSecond);
        ZoneOffset offset =
                zone.isEmpty() ? ZoneOffset.UTC : zone.get().getRules().getOffset(Instant.ofEpochSecond(seconds));
        long local = seconds + offset.getTotalSeconds();
        return LocalDate.ofEpochDay(Math.floorDiv(local, SECONDS_PER_DAY)) + " "
                + time(Math.floorMod(local, SECONDS_PER_DAY), Math.floorMod(units, unitsPerSecond), offset);
    }

    String time(long unitsFromMidnight) {
        return time(unitsFromMidnight / unitsPerSecond, unitsFromMidnight % unitsPerSecond, ZoneOffset.UTC);
    }

    /** A length of time as pandas spells it: {@code 943 days}, or {@code -1 days +23:59:59.500000}. */
    String duration(long units) {
        long days = Math.floorDiv(units, unitsPerSecond * SECONDS_PER_DAY);
        long rest = Math.floorMod(units, unitsPerSecond * SECONDS_PER_DAY);
        StringBuilder text = new StringBuilder().append(days).append(" days");
        if (rest > 0) {
            addSeconds(text.append(days < 0 ? " +" : " "), rest / unitsPerSecond);
        }
        long nanos = rest % unitsPerSecond * (NANOS / unitsPerSecond);
        if (nanos > 0) {
            text.append('.').append(Long.toString(NANOS + nanos), 1, nanos % 1000 == 0 ? 7 : 10);
        }
        return text.toString();
    }

    private String time(long seconds, long fraction, ZoneOffset offset) {
        StringBuilder text = new StringBuilder();
        addSeconds(text, seconds);
        if (fraction > 0) {
            String digits = Long.toString(unitsPerSecond + fraction);
            text.append('.').append(digits, 1, digits.length());
            while (text.charAt(text.length() - 1) == '0') {
                text.setLength(text.length() - 1);
            }
        }
        if (zone.isPresent()) {
            text.append(offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId());
        }
        return text.toString();
    }

    private static void addSeconds(StringBuilder text, long seconds) {
        addTwoDigits(text, seconds / 3600).append(':');
        addTwoDigits(text, seconds / 60 % 60).append(':');
        addTwoDigits(text, seconds % 60);
    }

    private static StringBuilder addTwoDigits(StringBuilder text, long number) {
        return text.append(number < 10 ? "0" : "").append(number);
    }
}
