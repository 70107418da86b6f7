package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Header;
import java.util.Optional;

/**
 * How the current rows are divided, and when a change is an alert.
 *
 * @param period empty to keep the periods as they are written, with days gathered into months
 */
public record MonitorSettings(
        Optional<String> periodColumn,
        Optional<PeriodLength> period,
        Optional<String> segmentColumn,
        AlertRules rules) {
    /** With the rows undivided. */
    public MonitorSettings(AlertRules rules) {
        this(Optional.empty(), Optional.empty(), Optional.empty(), rules);
    }

    public MonitorSettings withPeriodColumn(String column) {
        return new MonitorSettings(Optional.of(column), period, segmentColumn, rules);
    }

    public MonitorSettings withPeriod(PeriodLength length) {
        return new MonitorSettings(periodColumn, Optional.of(length), segmentColumn, rules);
    }

    public MonitorSettings withSegmentColumn(String column) {
        return new MonitorSettings(periodColumn, period, Optional.of(column), rules);
    }

    public MonitorSettings withRules(AlertRules other) {
        return new MonitorSettings(periodColumn, period, segmentColumn, other);
    }

    public boolean divides() {
        return periodColumn.isPresent() || segmentColumn.isPresent();
    }

    /** Refuses a period that would be ignored. */
    public MonitorSettings checked() {
        if (period.isPresent() && periodColumn.isEmpty()) {
            throw new SettingException(
                    Sentence.of(Setting.PERIOD).then(" needs ").then(Setting.PERIOD_COLUMN));
        }
        return this;
    }

    void requireColumns(Header current) {
        periodColumn.ifPresent(name -> current.require(name, Setting.PERIOD_COLUMN));
        segmentColumn.ifPresent(name -> current.require(name, Setting.SEGMENT_COLUMN));
    }
}
