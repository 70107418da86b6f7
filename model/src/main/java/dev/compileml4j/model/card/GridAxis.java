package dev.compileml4j.model.card;

import java.util.List;

/**
 * The rows or the columns of a grid. Each holds whole lines of its characteristic's table.
 *
 * @param table the characteristic's position in {@link Card#tables}
 * @param binOfLine for each line of that table, the bin that holds it
 */
public record GridAxis(int table, List<Bin> bins, List<Integer> binOfLine) {
    public GridAxis {
        bins = List.copyOf(bins);
        binOfLine = List.copyOf(binOfLine);
    }

    public int size() {
        return bins.size();
    }
}
