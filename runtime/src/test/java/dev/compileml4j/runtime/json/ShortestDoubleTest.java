package dev.compileml4j.runtime.json;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortestDoubleTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0",
                "-0.0",
                "1.0",
                "0.0001",
                "1e-05",
                "2e+23",
                "1.5e+16",
                "1e+16",
                "9999999999999998.0",
                "5e-324",
                "5.684341886080802e-14",
                "-1.7976931348623157e+308"
            })
    void writesTheFormsInTheSpecificationNotes(String text) {
        assertThat(ShortestDouble.toString(Double.parseDouble(text))).isEqualTo(text);
    }
}
