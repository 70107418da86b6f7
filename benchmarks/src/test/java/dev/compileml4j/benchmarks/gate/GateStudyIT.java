package dev.compileml4j.benchmarks.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.benchmarks.gate.GateStudy.GateRun;
import dev.compileml4j.benchmarks.gate.GateStudy.Holdouts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The study at a small size: sixteen models, each compiled from 3,000 rows. */
class GateStudyIT {
    @Test
    void soundModelsPassAndPlantedFaultsFail(@TempDir Path folder) throws IOException {
        List<Holdouts> holdouts =
                List.of(new Holdouts(300, 5, 0), new Holdouts(3_000, 2, 0.5), new Holdouts(20_000, 0.3, 0));
        List<GateRun> runs = GateStudy.run(7, List.of(3_000), holdouts, folder);

        List<GateRun> sound =
                runs.stream().filter(run -> run.fault() == PlantedFault.NONE).toList();
        assertThat(sound).filteredOn(GateRun::failed).hasSizeLessThanOrEqualTo(sound.size() / 50);

        // At 1%, these rows hold only 30 bad ones, which is too few to be sure of every fault.
        List<GateRun> faulty = runs.stream()
                .filter(run ->
                        run.fault() != PlantedFault.NONE && run.model().book.badRate() > 0.01)
                .toList();
        assertThat(faulty).filteredOn(run -> !run.failed()).hasSizeLessThanOrEqualTo(faulty.size() / 25);
        assertThat(faulty)
                .filteredOn(GateRun::failed)
                .extracting(GateRun::fault)
                .containsAll(EnumSet.complementOf(EnumSet.of(PlantedFault.NONE)));
    }
}
