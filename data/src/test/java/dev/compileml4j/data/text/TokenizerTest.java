package dev.compileml4j.data.text;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.block.TextCells;
import java.io.Reader;
import java.io.StringReader;
import org.junit.jupiter.api.Test;

class TokenizerTest {
    @Test
    void runningOutOfMemoryIsNotBlamedOnALine() {
        OutOfMemoryError failure = new OutOfMemoryError();
        Reader text = new StringReader("") {
            @Override
            public int read(char[] buffer, int offset, int length) {
                throw failure;
            }
        };
        assertThatThrownBy(() -> new Tokenizer("loans.csv", text, ',').readRow(new TextCells(0, 0)))
                .isSameAs(failure);
    }
}
