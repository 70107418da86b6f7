package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.governance.RecourseAnswer.Status;
import dev.compileml4j.governance.SeededCase.Best;
import dev.compileml4j.governance.SeededCase.Kind;
import dev.compileml4j.runtime.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RecourseExhaustiveIT {
    private static final int SEEDS = 150;
    private static final int RECORDS = 5;
    private static final List<Kind> MIXED = List.of(Kind.COUNT, Kind.RATE, Kind.LABEL, Kind.GRADE, Kind.RATE);

    @Test
    void equalsAnExhaustiveSearchOverEveryKindOfColumn() {
        assertThat(compare(MIXED)).contains("NONE 0", "ALREADY_THERE 0", "FOUND 1", "FOUND 2", "FOUND 3", "FOUND 4");
    }

    @Test
    void equalsAnExhaustiveSearchThatChangesManyColumns() {
        List<Kind> kinds = new ArrayList<>(Collections.nCopies(7, Kind.SWITCH));
        kinds.addAll(List.of(Kind.LABEL, Kind.COUNT));

        assertThat(compare(kinds)).contains("NONE 0", "FOUND 4", "FOUND 5");
    }

    /** Gives each status that was met, with its number of changes. */
    private static Set<String> compare(List<Kind> kinds) {
        Set<String> met = new TreeSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            SeededCase seeded = new SeededCase(seed, kinds);
            for (int count = 0; count < RECORDS; count++) {
                double[] record = seeded.record();
                long cutoff = seeded.cutoffFor(record);
                RecourseAnswer answer = seeded.builder().cutoff(cutoff).build().find(seeded.row(record));
                Optional<Best> best = seeded.exhaustive(record, cutoff);
                String where = "seed " + seed + ", record " + Arrays.toString(record) + ": " + answer;

                assertThat(answer.status())
                        .as(where)
                        .isEqualTo(best.map(found -> found.columns() == 0 ? Status.ALREADY_THERE : Status.FOUND)
                                .orElse(Status.NONE));
                assertThat(answer.changes().stream()
                                .map(change -> change.column() + "=" + change.to())
                                .toList())
                        .as(where)
                        .isEqualTo(best.map(seeded::changes).orElse(List.of()));
                assertThat(answer.after().map(Score::rawMicro)).as(where).isEqualTo(best.map(Best::rawMicro));
                assertThat(Math.round(answer.distance() * 1e6))
                        .as(where)
                        .isEqualTo(best.map(Best::distanceMicro).orElse(0L));
                met.add(answer.status() + " " + answer.changes().size());
            }
        }
        return met;
    }

    @Test
    void aSearchThatIsCutShortNeverClaimsMoreThanItKnows() {
        Set<Status> met = EnumSet.noneOf(Status.class);
        for (int seed = 0; seed < 60; seed++) {
            SeededCase seeded = new SeededCase(seed, MIXED);
            double[] record = seeded.record();
            long cutoff = seeded.cutoffFor(record);
            RecourseAnswer whole = seeded.builder().cutoff(cutoff).build().find(seeded.row(record));
            for (long steps = 1; steps < 200; steps += 1 + steps / 2) {
                RecourseAnswer cut = seeded.builder()
                        .cutoff(cutoff)
                        .searchLimit(steps)
                        .build()
                        .find(seeded.row(record));
                met.add(cut.status());
                switch (cut.status()) {
                    case LIMIT -> {
                        assertThat(cut.reachable()).isEmpty();
                        assertThat(cut.toJson()).contains("\"reachable\":null,\"status\":\"limit\",\"changes\":{}");
                    }
                    case FOUND_UNPROVEN -> {
                        assertThat(cut.reachable()).contains(true);
                        assertThat(cut.after().orElseThrow().latentInt()).isLessThan(cutoff);
                        assertThat(cut.changes())
                                .hasSizeGreaterThanOrEqualTo(whole.changes().size());
                    }
                    default -> assertThat(cut.toJson()).isEqualTo(whole.toJson());
                }
            }
        }
        assertThat(met).containsExactly(Status.values());
    }
}
