package dev.compileml4j.export.sql;

import java.util.List;

/** A column's type, with any statements that create it before its table and drop it afterwards. */
record SqlType(String name, List<String> creation, List<String> removal) {
    static SqlType of(String name) {
        return new SqlType(name, List.of(), List.of());
    }

    /** An enum that is declared with its column. */
    static SqlType inlineEnum(List<String> strings) {
        return of("ENUM(" + String.join(", ", strings) + ")");
    }
}
