package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.CellKind;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.OneLineJson;
import dev.compileml4j.runtime.spec.Features;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An input as a user's record holds it: in one cell. */
final class RecordCell {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9][0-9]{0,29})(\\.[0-9]{1,30})?");

    private final Encoder encoder;
    private final Encoder bareNumber;
    private final int column;
    private final boolean label;
    private final boolean readsBooleans;
    private final Notation notation;
    private final double baseline;

    /** The table's columns that have the names of this input's flags. They are never scored. */
    private final int[] flagColumns;

    RecordCell(Features features, Input input, Header header, int column) {
        NumberForm form = input instanceof Input.Numeric number ? number.form() : NumberForm.PLAIN;
        this.encoder = features.encoder(input);
        this.bareNumber = Encoder.ofBareNumber(input);
        this.column = column;
        this.label = input instanceof Input.TextCategory;
        this.readsBooleans = form.readsBooleans();
        this.notation = notationOf(form);
        this.baseline = features.baseline().get(input.feature());
        boolean sharesName = input.column().equals(features.names().get(input.feature()));
        this.flagColumns = input.flags().stream()
                .filter(flag -> sharesName && !label)
                .flatMapToInt(flag -> header.find(features.names().get(flag)).stream())
                .toArray();
    }

    private static Notation notationOf(NumberForm form) {
        Optional<Dash> dash = switch (form.dash()) {
            case UNKNOWN -> Optional.empty();
            case ZERO -> Optional.of(Dash.ZERO);
            case MISSING -> Optional.of(Dash.MISSING);
        };
        return new Notation(form.unit(), dash);
    }

    /** Puts the features into {@code features}. A bad cell is thrown, so the result is never a fault. */
    Reading read(Records records, int row, double[] features) {
        Reading reading;
        if (label && records.isTypedNumber(row, column)) {
            reading = encoder.putNumberAsLabel(records.text(row, column), features);
        } else if (label || (readsBooleans && isWordForTruth(records, row))) {
            records.requireUsable(row, column);
            reading = encoder.putText(records.text(row, column), features);
        } else {
            double value = Amounts.read(records, row, column, notation);
            if (flagColumns.length > 0 && value == baseline) {
                refuseIfFlagged(records, row);
            }
            reading = encoder.putNumber(value, features);
        }
        if (reading.isFault()) {
            Sentence complaint = Sentence.of(reading.complaint());
            Sentence cause = reading == Reading.NUMBER_FOR_LABEL ? orEncoded(complaint) : complaint;
            throw records.badCell(row, column, reading.code(), cause);
        }
        return reading;
    }

    boolean holdsQuantity() {
        return encoder.input() instanceof Input.Numeric;
    }

    /**
     * Of a quantity's plain numbers, the first from a row on that needs {@link #read}, or else {@code to}. The others are
     * their own features, with no flag set and nothing unusual.
     */
    int firstToRead(double[] numbers, int from, int to) {
        double suspect = flagColumns.length > 0 ? baseline : Double.NaN;
        int row = from;
        while (row < to && encoder.isOrdinary(numbers[row]) && numbers[row] != suspect) {
            row++;
        }
        return row;
    }

    /** The number as it is written, of a cell that was read without fault. */
    double number(Records records, int row) {
        return readsBooleans && isWordForTruth(records, row)
                ? (LabelRule.truth(records.text(row, column)).orElseThrow() ? 1 : 0)
                : Amounts.read(records, row, column, notation);
    }

    /** Of a cell that was read without fault, and found to be {@code reading}. */
    PortableCell portable(Records records, int row, Reading reading) {
        String text = records.text(row, column);
        if (text.isEmpty() && reading == Reading.MISSING) {
            return new PortableCell("null", true);
        } else if (label) {
            return new PortableCell(JsonWriter.compact(Json.of(text)), true);
        }
        double read = number(records, row);
        double[] alone = new double[1];
        if (!bareNumber.putText(text, alone).isFault() && Double.compare(alone[0] + 0.0, read + 0.0) == 0) {
            return new PortableCell(
                    JSON_NUMBER.matcher(text).matches() ? text : JsonWriter.compact(Json.of(text)), true);
        }
        return new PortableCell(OneLineJson.of(JsonWriter.compact(Json.of(read))), false);
    }

    private boolean isWordForTruth(Records records, int row) {
        return records.kind(row, column) == CellKind.TEXT
                && LabelRule.truth(records.text(row, column)).isPresent();
    }

    /** Encoded features hold a special or missing value as the baseline beside a set flag. Read as a record, it would be scored wrongly. */
    private void refuseIfFlagged(Records records, int row) {
        for (int flag : flagColumns) {
            if (records.kind(row, flag) == CellKind.NUMBER && records.number(row, flag) == 1) {
                Sentence doubt = Sentence.of("is the baseline, beside a 1 in "
                        + Records.quote(records.header().name(flag))
                        + ". A record has no flags: remove that column, and give the value as it was in training");
                throw records.badCell(row, column, ScanCode.LOOKS_ENCODED, orEncoded(doubt));
            }
        }
    }

    private static Sentence orEncoded(Sentence remedy) {
        return remedy.then(", or if these are the numeric features, pass ").then(Setting.ENCODED);
    }

    /** The value's own column, and then any others that are read. */
    List<Integer> columns() {
        return IntStream.concat(IntStream.of(column), IntStream.of(flagColumns))
                .boxed()
                .toList();
    }
}
