package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParityRowsTest {
    @Test
    void theRowsLieOnAndBesideEveryThreshold() {
        ArtifactContent content = Artifacts.content(
                Artifacts.seal(JsonReader.read(RandomArtifact.ordinary(3, 40, 1).json())));
        List<List<Object>> records = ParityRows.of(content);
        for (Tree tree : content.model().trees()) {
            double threshold = tree.threshold(0);
            assertThat(records.stream().map(record -> (Double) record.get(tree.feature(0))))
                    .contains(Math.nextDown(threshold), threshold, Math.nextUp(threshold), Double.NaN);
        }
    }
}
