package dev.compileml4j.model.card;

import java.util.List;
import java.util.Optional;

/**
 * The rows behind a card, in the order of its tables and grids.
 *
 * @param grids empty for a grid that is too fine to count
 */
public record CardEvidence(List<TableEvidence> tables, List<Optional<GridEvidence>> grids) {
    public CardEvidence {
        tables = List.copyOf(tables);
        grids = List.copyOf(grids);
    }
}
