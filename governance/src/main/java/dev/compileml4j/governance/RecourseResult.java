package dev.compileml4j.governance;

import dev.compileml4j.governance.recourse.Finding;
import dev.compileml4j.governance.recourse.FindingJson;
import dev.compileml4j.governance.recourse.FindingWords;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.List;
import java.util.Optional;

/** The public view of a {@link Finding}. */
record RecourseResult(Finding finding, RecourseFinder finder) implements RecourseAnswer {
    @Override
    public Status status() {
        return Status.valueOf(finding.status().name());
    }

    @Override
    public Optional<Boolean> reachable() {
        return finding.status().reachable();
    }

    @Override
    public List<Change> changes() {
        return finding.changes().stream()
                .map(change -> new Change(
                        change.input().column(),
                        change.fromText(),
                        change.toText(),
                        change.toNumber(),
                        change.distance()))
                .toList();
    }

    @Override
    public double distance() {
        return finding.distance();
    }

    @Override
    public Score before() {
        return finding.before();
    }

    @Override
    public Optional<Score> after() {
        return finding.after();
    }

    @Override
    public String toText() {
        return new FindingWords(finder).text(finding);
    }

    @Override
    public String toJson() {
        return JsonWriter.compact(FindingJson.addTo(Json.object(), finding, finder));
    }

    @Override
    public String toString() {
        return toJson();
    }
}
