package dpm.analyzer.report;

import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.engine.Scanner;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.MemoryTree;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Scans files in memory and writes reports of them. */
final class Reports {
    static final String LIVE_COLUMN = """
            CREATE MATERIALIZED VIEW a AS SELECT 1 AS id;
            CREATE MATERIALIZED VIEW b AS SELECT LIVE.a.id FROM LIVE.a;
            """;

    interface Format {
        void write(Report report, Writer out) throws IOException;
    }

    private Reports() {}

    static Report of(String path, String text) {
        return Report.of(".", scan(Map.of(path, text), "old"));
    }

    static Scan scan(Map<String, String> files, @Nullable String sparkCatalog) {
        ScanOptions options = ScanOptions.of(new ScanOptions.Supplied("main", "sales", sparkCatalog, Map.of()));
        return Scanner.scan(new ScanRequest.Files(MemoryTree.ofText(files), List.of(""), options));
    }

    static Report complete(Report report) {
        return new Report(report.repositories(), report.failures(), true);
    }

    static String write(Format format, Report report) throws IOException {
        StringWriter out = new StringWriter();
        format.write(report, out);
        return out.toString();
    }

    static String text(Report report) throws IOException {
        return write((written, out) -> TextReport.write(written, new TerminalStyle(false), out), report);
    }

    /** Views that each read a partly qualified name. */
    static String reads(int count) {
        StringBuilder sql = new StringBuilder();
        for (int i = 0; i < count; i++) {
            sql.append("CREATE LIVE TABLE v" + i + " AS SELECT * FROM raw.t" + i + ";\n");
        }
        return sql.toString();
    }
}
