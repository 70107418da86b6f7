package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.CaseTable.Case;
import dev.compileml4j.formats.pmml.RecordRegion.OpenQuestion;
import dev.compileml4j.formats.source.ModelLimit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a calculation's table. It works the calculation out for all records at once, and wherever they disagree, cuts
 * them in two and tries each part.
 */
final class Tabulator {
    private static final int MAX_REGIONS_OF_A_TABLE = 400_000;
    private static final int MAX_FORKS_IN_A_ROW = 100;

    /** Finding a table tries a few regions for each node of its tree. */
    private static final int REGIONS_PER_NODE = 4;

    private long regionsOfFile;
    private int regionsOfTable;

    /** Throws {@link Halt.NoTable} if the calculation has none, or too large a one. */
    CaseTable tabulate(Calculation calculation) {
        regionsOfTable = 0;
        RecordRegion all = new RecordRegion();
        return result(calculation, all).orElseGet(() -> fork(calculation, all, 0));
    }

    /** Empty if the region's records do not all get the same. */
    private Optional<CaseTable> result(Calculation calculation, RecordRegion region) {
        ModelLimit.NODES.check(++regionsOfFile / REGIONS_PER_NODE);
        if (++regionsOfTable > MAX_REGIONS_OF_A_TABLE) {
            throw tooManyCases();
        }
        try {
            return Optional.of(new CaseTable.Result(calculation.numberOf(region) + 0.0));
        } catch (Halt.Undecided e) {
            return Optional.empty();
        }
    }

    /** Cuts a region along the input of its open question, until each part has a result or asks about another. */
    private CaseTable fork(Calculation calculation, RecordRegion region, int level) {
        if (level > MAX_FORKS_IN_A_ROW) {
            throw tooManyCases();
        }
        InputField field = region.question().field();
        Map<CaseTable, RecordRegion.Extent> results = new LinkedHashMap<>();
        List<Case> cases = new ArrayList<>();
        Deque<RecordRegion> parts = new ArrayDeque<>();
        cut(region, parts);
        while (!parts.isEmpty()) {
            RecordRegion part = parts.pop();
            Optional<CaseTable> result = result(calculation, part);
            if (result.isPresent()) {
                results.merge(result.get(), part.extent(field), RecordRegion.Extent::or);
            } else if (part.question().field().equals(field)) {
                cut(part, parts);
            } else {
                cases.add(new Case(part.extent(field), fork(calculation, part, level + 1)));
            }
        }
        results.forEach((result, extent) -> cases.add(new Case(extent, result)));
        return cases.size() == 1 ? cases.get(0).next() : CaseTable.Fork.of(field, cases);
    }

    private static void cut(RecordRegion region, Deque<RecordRegion> parts) {
        OpenQuestion question = region.question();
        parts.push(region.narrowed(question.field(), question.no()));
        parts.push(region.narrowed(question.field(), question.yes()));
    }

    static Halt.NoTable tooManyCases() {
        return new Halt.NoTable("its conditions on several fields make too many cases");
    }
}
