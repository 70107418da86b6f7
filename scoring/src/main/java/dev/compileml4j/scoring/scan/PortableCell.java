package dev.compileml4j.scoring.scan;

/**
 * An input's cell as a JSON record must hold it to get the same decision without its table.
 *
 * @param json a value of strict JSON
 * @param asWritten false if only the table's own conventions, such as a decimal comma, give the cell its meaning
 */
public record PortableCell(String json, boolean asWritten) {}
