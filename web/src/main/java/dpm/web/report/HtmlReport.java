package dpm.web.report;

import dpm.analyzer.report.Report;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import gg.jte.output.WriterOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** One page with nothing to fetch and no script. */
public final class HtmlReport {
    private HtmlReport() {}

    public static void write(Report report, Writer out) throws IOException {
        try {
            TemplateEngine.createPrecompiled(ContentType.Html)
                    .render("report/page.jte", ReportPage.of(report), new WriterOutput(out));
        } catch (TemplateException e) {
            if (e.getCause() instanceof UncheckedIOException failedWrite) {
                throw new IOException(failedWrite.getMessage(), e);
            }
            throw e;
        }
    }
}
