package dev.compileml4j.governance.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Prerequisite;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the report as a local file in headless Chromium, which is kept off the network, and reads what it prints. */
class BrowserIT {
    private static final long HUNG_AFTER_MINUTES = 3;

    @TempDir
    Path folder;

    @Test
    void chromiumPrintsEverySectionWithTheNamesAsText() throws Exception {
        Prerequisite.require(isInstalled("chromium") && isInstalled("pdftotext"), "chromium and pdftotext");
        String html = ReportTest.whole(folder).build().toHtml();
        Path page = Files.writeString(folder.resolve("report.html"), html);
        Path pdf = folder.resolve("report.pdf");

        run(
                "chromium",
                "--headless",
                // Its sandbox cannot start in a container.
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--no-pdf-header-footer",
                "--print-to-pdf=" + pdf,
                page.toUri().toString());
        run("pdftotext", "-enc", "UTF-8", pdf.toString());

        String printed = Files.readString(folder.resolve("report.txt"));
        assertThat(printed)
                .contains(HandModel.artifact().hash(), "AUC 0.783", "+250", "not an approval")
                .contains(
                        HandModel.DEBT, HandModel.RENT, HandModel.WORST_BAND, HandModel.OUTCOME, HandModel.SECOND_GROUP)
                .contains(Markup.parse(html).texts("//section/p[@class='lead']").stream()
                        .map(lead -> lead.substring(0, 20))
                        .toList());
    }

    private void run(String... command) throws IOException, InterruptedException {
        Path log = folder.resolve("log.txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(HUNG_AFTER_MINUTES, TimeUnit.MINUTES))
                    .as("%s ends", command[0])
                    .isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private static boolean isInstalled(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .anyMatch(directory -> new File(directory, program).canExecute());
    }
}
