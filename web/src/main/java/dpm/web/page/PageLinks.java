package dpm.web.page;

import dpm.analyzer.model.Span;
import dpm.migration.journal.Batch;
import dpm.migration.journal.Route;
import dpm.migration.plan.Waiver;
import dpm.service.estate.EstateSource;
import dpm.service.migrate.MigrationProposal;
import dpm.service.migrate.RunPace;
import dpm.web.http.Link;
import java.util.List;
import java.util.Objects;

/** The addresses that pages give for one another. */
public final class PageLinks {
    public static final Link LINKING = Link.to("/settle/link");

    private PageLinks() {}

    public static Link pipeline(EstateSource source, String id) {
        return Link.to("/pipeline").with("source", source.id()).with("pipeline", id);
    }

    public static Link review(EstateSource source) {
        return Link.to("/review").with("source", source.id());
    }

    public static Link file(EstateSource source, String path) {
        return Link.to("/file").with("source", source.id()).with("path", path);
    }

    public static Link file(EstateSource source, Span at) {
        return file(source, at.path()).with("at", at.start());
    }

    public static Link rule(String id) {
        return Link.to("/rules/" + id);
    }

    public static Link deployed(String pipelineId) {
        return Link.to("/workspace/pipeline").with("id", pipelineId);
    }

    public static Link plan(List<String> pipelineIds) {
        return Link.to("/migrations/plan").withAll("id", pipelineIds);
    }

    public static Link plan(MigrationProposal.Request request) {
        return plan(request.pipelineIds())
                .withAll("waive", request.waivers().stream().map(Waiver::label).toList())
                .with("skipFirstUpdate", request.skipFirstUpdate() ? "1" : "")
                .with("sparkCatalog", Objects.requireNonNullElse(request.sparkCatalog(), ""));
    }

    public static Link plan(MigrationProposal.Request request, RunPace pace) {
        return plan(request)
                .with("parallel", pace.parallel() == 1 ? "" : pace.parallel())
                .with("keepGoing", pace.keepGoing() ? "1" : "");
    }

    /** The plan of a route for one pipeline. */
    public static Link route(Route route, String pipelineId) {
        return switch (route) {
            case MIGRATION -> plan(List.of(pipelineId));
            case CLONE -> Link.to("/workspace/clone").with("id", pipelineId);
            case CUTOVER -> Link.to("/workspace/cutover").with("id", pipelineId);
            case CUTOVER_UNDO -> route(Route.CUTOVER, pipelineId).with("undo", "1");
        };
    }

    /** The plan for what is left of a batch, with the choices that it was started with. */
    public static Link rest(Batch batch) {
        return planAs(batch, batch.pending());
    }

    /** The plan for those of an ended batch that failed or were skipped. */
    public static Link retry(Batch batch) {
        return planAs(
                batch, batch.items().stream().filter(item -> !item.isMigrated()).toList());
    }

    private static Link planAs(Batch batch, List<Batch.Item> items) {
        Batch.Options options = batch.options();
        return plan(items.stream().map(Batch.Item::pipelineId).toList())
                .withAll("waive", options.waivers())
                .with("skipFirstUpdate", options.skipFirstUpdate() ? "1" : "")
                .with("sparkCatalog", Objects.requireNonNullElse(options.sparkCatalog(), ""))
                .with("parallel", options.parallel())
                .with("keepGoing", options.keepGoing() ? "1" : "");
    }

    public static Link batch(long id) {
        return Link.to("/batches/" + id);
    }

    public static Link latestRun(String pipelineId) {
        return Link.to("/migrations/latest").with("id", pipelineId);
    }

    public static Link run(long id) {
        return Link.to("/migrations/" + id);
    }
}
