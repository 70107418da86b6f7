package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A table to learn from, as a lender's database would have it. Every column bears on the outcome, and has gaps. */
final class LoanBook {
    private static final int ROWS = 1_500;
    private static final List<String> TERMS = List.of("12", "36", "60");
    private static final List<String> CITIES = List.of("München", "MÜNCHEN", "Zürich", "São Paulo", "Köln\u00a0");

    private LoanBook() {}

    static List<TypedColumn> columns(Dialect dialect, Random random) {
        List<TypedColumn> columns = List.of(
                new TypedColumn("owner", "BOOLEAN", new ArrayList<>()),
                new TypedColumn("ratio", Storage.fourBytes(dialect), new ArrayList<>()),
                new TypedColumn("income", "DECIMAL(9, 2)", new ArrayList<>()),
                new TypedColumn("term", TypedColumn.ENUM, new ArrayList<>()),
                new TypedColumn("home", TypedColumn.ENUM, new ArrayList<>()),
                new TypedColumn("city", "CHAR(12)", new ArrayList<>()),
                new TypedColumn("bad", "INTEGER", new ArrayList<>()));
        for (int row = 0; row < ROWS; row++) {
            int owner = random.nextInt(2);
            int tenths = 200 + random.nextInt(40);
            int cents = 1_000_000 + random.nextInt(8_000_000);
            int term = random.nextInt(TERMS.size());
            int home = random.nextInt(LoanArtifact.HOMES.size());
            int city = random.nextInt(CITIES.size());
            double logit =
                    -1.6 * owner + (tenths - 220) / 15.0 - cents / 3e6 + 0.9 * term + 0.9 * home - 0.6 * city + 1;
            List<String> cells = List.of(
                    Integer.toString(owner),
                    BigDecimal.valueOf(tenths, 1).toString(),
                    BigDecimal.valueOf(cents, 2).toString(),
                    TERMS.get(term),
                    LoanArtifact.HOMES.get(home),
                    row % 200 == 0 ? "Town " + row : CITIES.get(city));
            for (int i = 0; i < cells.size(); i++) {
                columns.get(i).cells().add(random.nextInt(20) == 0 ? null : cells.get(i));
            }
            columns.get(cells.size()).cells().add(random.nextDouble() * (1 + Math.exp(-logit)) < 1 ? "1" : "0");
        }
        return columns;
    }
}
