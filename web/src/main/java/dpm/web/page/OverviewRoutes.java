package dpm.web.page;

import dpm.analyzer.model.InputException;
import dpm.analyzer.report.CsvReport;
import dpm.analyzer.report.JsonReport;
import dpm.analyzer.report.MarkdownReport;
import dpm.analyzer.report.Report;
import dpm.analyzer.report.SarifReport;
import dpm.analyzer.report.ScannedRepository;
import dpm.web.estate.Estate;
import dpm.web.estate.Folder;
import dpm.web.estate.ScanIndex;
import dpm.web.estate.Source;
import dpm.web.estate.Upload;
import dpm.web.http.Link;
import dpm.web.http.Notice;
import dpm.web.http.Pages;
import dpm.web.http.Params;
import dpm.web.http.Problem;
import dpm.web.http.Uploads;
import dpm.web.report.HtmlReport;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The overview, and adding, rescanning and removing sources. */
public final class OverviewRoutes {
    private interface ReportWriter {
        void write(Report report, Writer out) throws IOException;
    }

    private record Format(String ending, String type, ReportWriter writer) {}

    private static final Map<String, Format> FORMATS = Map.of(
            "html", new Format("html", "text/html", HtmlReport::write),
            "markdown", new Format("md", "text/markdown", MarkdownReport::write),
            "csv", new Format("csv", "text/csv", CsvReport::write),
            "json", new Format("json", "application/json", JsonReport::write),
            "sarif", new Format("sarif", "application/sarif+json", SarifReport::write));

    private final Estate estate;
    private final Pages pages;
    private final Path workingDirectory;
    private final List<TourStop> tour;

    public OverviewRoutes(Estate estate, Pages pages, Path workingDirectory, List<TourStop> tour) {
        this.estate = estate;
        this.pages = pages;
        this.workingDirectory = workingDirectory;
        this.tour = tour;
    }

    public void register(RoutesConfig routes) {
        routes.get(
                "/",
                request -> pages.show(request, "overview.jte", Overview.of(estate.local(), new Params(request), tour)));
        routes.get("/sources/progress", this::progress);
        routes.post("/sources/folder", request -> {
            Folder folder = Folder.typed(workingDirectory, new Params(request).text("path"));
            added(request, estate.add(folder));
        });
        routes.post("/sources/upload", request -> added(request, estate.add(Upload.of(Uploads.of(request)))));
        routes.post("/sources/rescan", this::rescan);
        routes.post("/sources/remove", this::remove);
        routes.get("/report", this::report);
    }

    private void added(Context request, Source source) {
        estate.settle(List.of(source));
        pages.redirect(request, Link.to("/"), Notice.success("Added `" + source.name() + "`."));
    }

    private void progress(Context request) {
        List<Source> scanning = estate.all().stream().filter(Source::isScanning).toList();
        if (scanning.isEmpty()) {
            request.header("HX-Trigger", "finished");
        }
        pages.showPart(request, "parts/scanning.jte", scanning);
    }

    private void rescan(Context request) {
        Params params = new Params(request);
        List<Source> sources =
                params.has("source") ? List.of(Lookup.source(estate, params.text("source"))) : estate.local();
        sources.forEach(estate::rescan);
        estate.settle(sources);
        if (sources.stream().anyMatch(source -> source.isScanning() || source.problem() != null)) {
            pages.redirect(request, Pages.back(request));
        } else {
            pages.redirect(request, Pages.back(request), Notice.success("Rescanned."));
        }
    }

    private void remove(Context request) {
        Source source = Lookup.source(estate, new Params(request).text("source"));
        estate.remove(source);
        pages.redirect(
                request,
                Link.to("/"),
                Notice.success(
                        "Removed `" + source.name() + "` from this list. Its files and your decisions are kept."));
    }

    private void report(Context request) throws IOException {
        Format format = FORMATS.get(new Params(request).text("format"));
        if (format == null) {
            throw Problem.invalid("`format` must be html, markdown, csv, json or sarif.");
        }
        List<Source> sources = estate.local();
        List<ScannedRepository> scanned = new ArrayList<>();
        List<Report.Failure> failures = new ArrayList<>();
        for (Source source : sources) {
            ScanIndex index = source.index();
            String prefix = sources.size() > 1 ? source.name() + "/" : "";
            if (index == null || source.problem() != null) {
                failures.add(new Report.Failure(
                        source.name(), Objects.requireNonNullElse(source.problem(), "Its scan had not finished.")));
            } else {
                scanned.add(new ScannedRepository(source.name(), index.scan(), path -> prefix + path));
            }
        }
        if (scanned.isEmpty()) {
            throw new InputException("There is no scan to report on yet.");
        }
        StringWriter text = new StringWriter();
        format.writer().write(new Report(scanned, failures, false), text);
        Pages.download(request, "dpm-report." + format.ending(), format.type(), text.toString());
    }
}
