/** Lets a table's source be an Excel workbook. */
module dev.compileml4j.xlsx {
    requires static org.jspecify;
    requires dev.compileml4j.data;
    requires java.xml;
    requires org.apache.commons.compress;
    requires org.apache.poi.ooxml;

    provides dev.compileml4j.data.read.FormatReader with
            dev.compileml4j.xlsx.WorkbookReader;
}
