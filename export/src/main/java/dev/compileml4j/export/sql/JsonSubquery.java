package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.scoring.output.DecisionField;
import java.util.ArrayList;
import java.util.List;

/**
 * SQLite's stand-in for a lateral join. The steps are a subquery that runs once for each row, and so gives one value: the
 * outputs in JSON. As the argument of {@code json_each}, it is worked out once however many outputs are read.
 */
record JsonSubquery() implements RowLink {
    /** SQLite 3.46 can lose a constant that is beyond a function's 32nd argument, so the arrays are short and nested. */
    private static final int ARRAY_LENGTH = 16;

    @Override
    public String query(UserTable table, WithClause steps, List<OutputColumn> outputs) {
        List<String> unpacked = new ArrayList<>();
        String json = pack(outputs, "$[0]", steps.last(), unpacked);
        return Sql.select(List.of(SqlSyntax.SOURCE + ".*"), unpacked) + "\n"
                + Sql.comment("The steps decide one row at a time, and only the rows that you ask for.")
                + "FROM " + table.source() + ", json_each((\n\n" + steps.text() + "SELECT json_array(" + json
                + ")\nFROM " + steps.last() + "\n" + RowLink.outputsAreNew(table, outputs) + "\n\n)) AS " + DECISION
                + "\n";
    }

    /** The JSON of these outputs, which will be at this path. Adds the columns that read them back. */
    private static String pack(List<OutputColumn> outputs, String path, String lastStep, List<String> unpacked) {
        if (outputs.size() == 1) {
            OutputColumn output = outputs.get(0);
            String read = "json_extract(" + DECISION + ".json, '" + path + "')";
            // JSON would pass a fraction through text, which SQLite can misread.
            boolean isPd = output.name().equals(DecisionField.PD.columnName());
            unpacked.add(new OutputColumn(output.name(), isPd ? read + " / " + Calibration.PPM + ".0" : read).named());
            return isPd ? lastStep + "." + DecisionField.PD_PPM.columnName() : output.value();
        }
        int share = (outputs.size() + ARRAY_LENGTH - 1) / ARRAY_LENGTH;
        List<String> elements = new ArrayList<>();
        for (int from = 0; from < outputs.size(); from += share) {
            List<OutputColumn> part = outputs.subList(from, Math.min(from + share, outputs.size()));
            elements.add(pack(part, path + "[" + elements.size() + "]", lastStep, unpacked));
        }
        return "json_array" + Sql.list(elements, ", ", ",\n");
    }
}
