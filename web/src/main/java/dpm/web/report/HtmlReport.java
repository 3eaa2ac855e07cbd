package dpm.web.report;

import dpm.analyzer.report.Report;
import java.io.IOException;
import java.io.Writer;

/** One page with nothing to fetch and no script. */
public final class HtmlReport {
    private HtmlReport() {}

    public static void write(Report report, Writer out) throws IOException {
        throw new UnsupportedOperationException();
    }
}
