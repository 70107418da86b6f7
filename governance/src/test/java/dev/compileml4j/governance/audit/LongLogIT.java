package dev.compileml4j.governance.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.governance.Difference;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.testkit.ConformanceCase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of many blocks. */
class LongLogIT {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");

    @ParameterizedTest
    @ValueSource(ints = {1_000, 200_000})
    void oneWrongBandInALongPackedLogIsNamed(int lines, @TempDir Path folder) throws IOException {
        List<ObjectNode> sound = AuditorTest.payloads(TYPICAL, false);
        sound.forEach(payload -> payload.retain(
                "band",
                "band_idx",
                "pd_ppm",
                "pd",
                "latent_int",
                "latent_micro",
                "raw_micro",
                "scale",
                "micro_scale",
                "artifact_hash"));
        List<String> texts = sound.stream().map(payload -> payload + "\r\n").toList();
        Path log = folder.resolve("log.jsonl.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(log))) {
            for (int line = 1; line <= lines; line++) {
                String text =
                        line == lines - 1 ? sound.get(0).put("band", "AAA") + "\n" : texts.get(line % texts.size());
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
        }

        List<Difference> differences = new ArrayList<>();
        Audit audit = Auditor.of(Decider.load(TYPICAL.artifact())).audit(log, differences::add);

        assertThat(audit.decisions()).isEqualTo(lines);
        assertThat(differences).extracting(Difference::line).containsExactly(OptionalLong.of(lines - 1));
        assertThat(differences.get(0).problems()).anyMatch(problem -> problem.contains("band: is \"AAA\""));
    }
}
