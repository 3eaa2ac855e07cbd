package dpm.analyzer.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReportTest {
    @Test
    void hasARowForEachFinding() throws IOException {
        assertThat(Reports.write(CsvReport::write, Reports.of("a \"b\", c.sql", Reports.LIVE_COLUMN)))
                .startsWith("repository,rule,severity,phase,path,line,column,cell,reference,message,")
                .contains("\r\n\".\",live-column-reference,error,prepare,\"a \"\"b\"\", c.sql\",2,38,,\"LIVE.a.id\",")
                .hasLineCount(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-a", "@SUM(A1)", " =1", "007", "12e45", "2024-01-02"})
    void whatASpreadsheetWouldInterpretStaysText(String name) throws IOException {
        Report report = new Report(List.of(), List.of(new Report.Failure(name, "gone")), false);
        assertThat(Reports.write(CsvReport::write, report)).contains("\r\n\"'" + name + "\",not-scanned,error,");
    }
}
