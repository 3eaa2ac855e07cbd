package dpm.web.overview;

import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.report.MigrationState;
import dpm.analyzer.report.NextAction;
import dpm.migration.journal.Route;
import dpm.service.estate.EstateSource;
import dpm.service.estate.PipelineRow;
import dpm.web.http.Link;
import dpm.web.page.PageLinks;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One pipeline on the overview. {@code migration} is what the journal knows of it. */
public record OverviewRow(
        EstateSource source, PipelineRow pipeline, @Nullable MigrationState migration) {
    public String title() {
        return source.titleOf(pipeline.id());
    }

    /** {@code search} is in lower case. */
    boolean mentions(String search) {
        return pipeline.searchText().contains(search)
                || title().toLowerCase(Locale.ROOT).contains(search);
    }

    public NextAction next() {
        return pipeline.next(migration);
    }

    /** The page on which an action is taken. */
    public Link place(NextAction action) {
        Link own = PageLinks.pipeline(source, pipeline.id());
        String id = pipeline.settings().pipelineId();
        return switch (action.kind()) {
            case FINISH_RUN -> Link.to("/migrations");
            case APPLY_FIXES -> own.at("/review");
            case SETTLE -> pipeline.errors() > 0 ? own.at("/review") : own;
            case MODERNIZE -> own.at("/review").with("phase", "modernize");
            case UPDATE_SETTINGS ->
                pipeline.verdict() == Verdict.MIGRATED
                        ? own.at("/review").with("phase", "modernize")
                        : own.at("/settle/settings");
            case MIGRATE -> id == null ? own : PageLinks.route(Route.MIGRATION, id);
            case CLONE -> id == null ? own : PageLinks.route(Route.CLONE, id);
            case CUT_OVER -> id == null ? own : PageLinks.route(Route.CUTOVER, id);
            case SUPPLY_SETTINGS, NONE -> own;
        };
    }
}
