package dpm.web.overview;

import dpm.analyzer.model.Labelled;
import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.report.MigrationState;
import dpm.analyzer.report.ReportTotals;
import dpm.service.estate.EstateSource;
import dpm.service.estate.FindingsOfRule;
import dpm.service.estate.ScanIndex;
import dpm.service.estate.SourceEstate;
import dpm.web.http.Link;
import dpm.web.http.Pager;
import dpm.web.http.RequestParams;
import dpm.web.page.TourStop;
import dpm.web.page.VerdictBar;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The first page: every local pipeline by verdict, the findings by rule, and a table. */
public record OverviewPage(
        List<EstateSource> sources,
        VerdictBar verdicts,
        VerdictTrend trend,
        List<FindingsOfRule> rules,
        Filter filter,
        List<OverviewRow> rows,
        Pager pager,
        List<TourStop> tour,
        String typedFolder) {
    private static final int PAGE_SIZE = 50;

    /** A column that orders the table, at first in the direction that puts most work on top. */
    public enum Sort implements Labelled {
        PIPELINE,
        VERDICT,
        OWNER,
        ERRORS,
        WARNINGS,
        FIXES;

        Comparator<OverviewRow> order() {
            return switch (this) {
                case PIPELINE -> Comparator.comparing(OverviewRow::title, String.CASE_INSENSITIVE_ORDER);
                case VERDICT ->
                    Comparator.comparingInt(row ->
                            ReportTotals.WORST_FIRST.indexOf(row.pipeline().verdict()));
                case OWNER ->
                    Comparator.comparing(
                            row -> row.pipeline().settings().owner(),
                            Comparator.nullsLast(String.CASE_INSENSITIVE_ORDER));
                case ERRORS -> Comparator.comparingInt(row -> -row.pipeline().errors());
                case WARNINGS -> Comparator.comparingInt(row -> -row.pipeline().warnings());
                case FIXES -> Comparator.comparingInt(row -> -row.pipeline().fixes());
            };
        }
    }

    /** An empty text does not narrow the table. */
    public record Filter(String search, String verdict, String source, Sort sort, boolean reversed) {
        static Filter of(RequestParams params) {
            return new Filter(
                    params.text("q").strip(),
                    params.choice("verdict", Verdict.values())
                            .map(Verdict::label)
                            .orElse(""),
                    params.text("source"),
                    params.choice("sort", Sort.values()).orElse(Sort.VERDICT),
                    params.flag("reverse"));
        }

        List<EstateSource> among(List<EstateSource> sources) {
            return sources.stream()
                    .filter(one -> source.isEmpty() || source.equals(one.id()))
                    .toList();
        }

        public Link link() {
            return Link.to("/")
                    .with("q", search)
                    .with("verdict", verdict)
                    .with("source", source)
                    .with("sort", sort == Sort.VERDICT ? "" : sort.label())
                    .with("reverse", reversed ? "1" : "");
        }

        public Link sortedBy(Sort column) {
            return link().with("sort", column.label()).with("reverse", column == sort && !reversed ? "1" : "");
        }

        public String direction(Sort column) {
            boolean ascending = (column == Sort.PIPELINE || column == Sort.VERDICT || column == Sort.OWNER) != reversed;
            return column != sort ? "none" : ascending ? "ascending" : "descending";
        }
    }

    static OverviewPage of(
            SourceEstate estate, Map<String, MigrationState> migrations, RequestParams params, List<TourStop> tour) {
        Filter filter = Filter.of(params);
        List<EstateSource> sources = estate.local();
        List<OverviewRow> all = new ArrayList<>();
        List<FindingsOfRule> rules = new ArrayList<>();
        for (EstateSource source : filter.among(sources)) {
            ScanIndex index = source.index();
            if (index != null) {
                index.pipelines()
                        .forEach(pipeline -> all.add(new OverviewRow(
                                source,
                                pipeline,
                                migrations.get(
                                        String.valueOf(pipeline.settings().pipelineId())))));
                rules.addAll(index.rules());
            }
        }
        String search = filter.search().toLowerCase(Locale.ROOT);
        Comparator<OverviewRow> order = filter.sort().order();
        List<OverviewRow> matching = all.stream()
                .filter(row -> filter.verdict().isEmpty()
                        || filter.verdict().equals(row.pipeline().verdict().label()))
                .filter(row -> row.mentions(search))
                .sorted((filter.reversed() ? order.reversed() : order).thenComparing(Sort.PIPELINE.order()))
                .toList();
        Pager pager = Pager.numbered(matching.size(), params.number("page", 1), PAGE_SIZE, filter.link());
        return new OverviewPage(
                sources,
                VerdictBar.of(all.stream().map(row -> row.pipeline().verdict())),
                VerdictTrend.of(estate.history(filter.among(sources)), Instant.now()),
                FindingsOfRule.sum(rules.stream()),
                filter,
                pager.of(matching),
                pager,
                tour,
                params.text("folder"));
    }

    /** Those that the filter leaves. */
    public List<EstateSource> chosen() {
        return filter.among(sources);
    }

    public List<String> unreadable() {
        return chosen().stream()
                .map(EstateSource::index)
                .filter(Objects::nonNull)
                .flatMap(index -> index.unreadable().stream())
                .toList();
    }

    public Link report(String format) {
        return Link.to("/report").with("format", format).with("source", filter.source());
    }

    public boolean isScanning() {
        return chosen().stream().anyMatch(EstateSource::isScanning);
    }

    public boolean hasScan() {
        return chosen().stream().anyMatch(source -> source.index() != null);
    }

    public Link review() {
        return Link.to("/review").with("source", filter.source());
    }
}
