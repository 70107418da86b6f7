package dev.compileml4j.parity.pmml;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import javax.xml.transform.stream.StreamSource;
import org.jpmml.model.JAXBUtil;

/** The XML schema of PMML 4.4, as pmml-model ships it. */
final class PmmlSchema {
    private PmmlSchema() {}

    /** That copy also allows the library's own extensions, whose names start with {@code x-}. */
    static void assertValid(String xml) throws Exception {
        JAXBUtil.getSchema().newValidator().validate(new StreamSource(new StringReader(xml)));
        assertThat(xml.lines())
                .noneMatch(line -> line.contains(" x-") || line.contains("\"x-") || line.contains("<X-"));
    }
}
