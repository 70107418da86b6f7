package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<table border=\"1\">\n<tr>\n",
                "\n<!DOCTYPE html>\n<html>",
                "<?xml version=\"1.0\"?>\n<Workbook>"
            })
    void aWebPageIsNamedAsOne(String text) {
        assertThatThrownBy(() -> Tables.texts(new Tables(folder).of(text), "a"))
                .hasMessageContainingAll("HTML or XML", "save it as an Excel Workbook");
    }

    @Test
    void aNameMayStandInAngleBrackets() {
        assertThat(Tables.texts(new Tables(folder).of("<DATE>,a\n1,2\n"), "a")).containsExactly("2");
    }
}
