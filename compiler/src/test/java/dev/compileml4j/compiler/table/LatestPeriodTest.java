package dev.compileml4j.compiler.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.date.WrittenDate;
import dev.compileml4j.stats.sample.Sampling;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LatestPeriodTest {
    /** The 1,826 days of five years, of which the last 365 are the nearest to a fifth in days, months and quarters. */
    private static final List<LocalDate> DAYS =
            LocalDate.of(2019, 1, 1).datesUntil(LocalDate.of(2024, 1, 1)).toList();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd",
                "yyyy/M/d",
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "yyyy-MM-dd HH:mm",
                "yyyy-MM-dd-HH.mm.ss",
                "yyyyMMdd'T'HHmmss",
                "dd/MM/yyyy",
                "M/d/yyyy h:mm a",
                "d.M.yyyy",
                "dd.MM.yy",
                "MM/dd/yy",
                "yy-MM-dd",
                "yyyyMMdd",
                "ddMMyyyy",
                "MMddyyyy",
                "yyyyMMdd'.0'",
                "yyyyMM",
                "MMyyyy",
                "yyyy-MM",
                "MM/yyyy",
                "yyyy'M'MM",
                "yyyy'Q'Q",
                "'Q'Q yyyy",
                "yyyy",
                "MMM-yyyy",
                "MMM-yy",
                "d MMMM yyyy",
                "dd-MMM-yy",
                "ddMMMyyyy:HH:mm:ss",
                "EEEE, MMMM d'th', yyyy",
                "EEE MMM d HH:mm:ss 'UTC' yyyy",
                "yyyy\u5e74M\u6708d\u65e5",
                "yyyyMMddHHmmss",
                "g"
            })
    void theLastOfFiveYearsIsTheLatestInAnySpelling(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        LatestPeriod period =
                of(DAYS.stream().map(day -> format.format(day.atTime(10, 30).atOffset(ZoneOffset.ofHours(-5)))));
        assertThat(period.rows().stream().mapToObj(DAYS::get)).hasSize(365).allMatch(day -> day.getYear() == 2023);
        if (!List.of("yyyy", "yyyyMMddHHmmss", "g").contains(pattern)) {
            assertThat(period.from()).isEqualTo("2023-01-01");
        }
    }

    @Test
    void dayAndMonthInDoubtAreRefusedOnlyWhereItMatters() {
        assertThat(of(Stream.of("01/03/2024", "01/11/2023", "01/01/2024", "01/02/2024"))
                        .from())
                .isEqualTo("01/03/2024");
        assertThatThrownBy(() -> of(Stream.of("01/03/2024", "02/01/2024", "01/02/2024")))
                .hasMessageContaining("day first or month first");
    }

    @Test
    void twoSpellingsOrOneDateAreRefused() {
        assertThatThrownBy(() -> of(Stream.of("13/01/2024", "02/02/2024", "01/14/2024")))
                .hasMessageContainingAll("more than one way", "13/01/2024", "01/14/2024");
        assertThatThrownBy(() -> of(Stream.of("2024-01-31 10:00", "2024-01-31 11:00")))
                .hasMessageContaining("only the date \"2024-01-31\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-02-29",
                "31/31/2024",
                "9999-12-31",
                "99991231",
                "0000-00-00",
                "15-Dec",
                "Decile 01",
                "-5",
                "soon"
            })
    void theseAreNoDates(String cell) {
        assertThat(WrittenDate.of(cell).places()).isEmpty();
    }

    private static LatestPeriod of(Stream<String> cells) {
        List<WrittenDate> dates =
                cells.map(WrittenDate::withoutTime).map(WrittenDate::of).toList();
        return LatestPeriod.of("t.csv", "day", dates, Sampling.independent(dates.size()));
    }
}
