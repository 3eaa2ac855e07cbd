package dpm.analyzer.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownReportTest {
    @Test
    void fitsACommentAndSaysWhatItLeftOut() throws IOException {
        Report report = Reports.of("a.sql", Reports.reads(900));
        assertThat(Reports.write(MarkdownReport::write, report))
                .hasSizeLessThan(65_536)
                .contains("900 errors", "**blocked**", "### Reads that change", "more rows did not fit");
        assertThat(Reports.write(MarkdownReport::write, Reports.complete(report)))
                .contains("main.raw.t899")
                .doesNotContain("did not fit");
    }

    @Test
    void namesStayText() throws IOException {
        List<ScannedRepository> scanned =
                Reports.of("a|`b`.sql", Reports.LIVE_COLUMN).repositories();
        Report.Failure failure = new Report.Failure("x", "<img src=y> [a](b) @someone | *c*");
        assertThat(Reports.write(MarkdownReport::write, new Report(scanned, List.of(failure), false)))
                .contains("`` a\\|`b`.sql:2:38 ``", "\\<img src=y\\> \\[a\\](b) @\u2060someone \\| \\*c\\*");
    }

    @Test
    void aQuotedNameIsOnePieceOfCode() {
        assertThat(Message.parts("Drop ``LIVE`.`a b`` from `x`."))
                .filteredOn(Message.Part::code)
                .extracting(Message.Part::text)
                .containsExactly("`LIVE`.`a b`", "x");
    }
}
