package dpm.web.page;

import dpm.analyzer.model.finding.Phase;
import dpm.migration.journal.Batch;
import dpm.migration.journal.Run;
import dpm.migration.plan.Waiver;
import dpm.service.audit.RunHistory;
import dpm.service.estate.EstateSource;
import dpm.service.estate.PipelineRow;
import dpm.service.estate.ReviewItem;
import dpm.service.estate.ScanIndex;
import dpm.service.estate.SourceEstate;
import dpm.service.review.ReviewScope;
import dpm.service.rollout.Batches;
import dpm.web.http.HttpProblem;
import dpm.web.http.RequestParams;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Finds what a request names, or says that it is gone. */
public final class RequestLookup {
    private RequestLookup() {}

    /** Without an id, the first source. */
    public static EstateSource source(SourceEstate estate, String id) {
        return (id.isEmpty() ? estate.all().stream().findFirst() : estate.find(id))
                .orElseThrow(
                        () -> HttpProblem.notFound("This source is not open any more. Add it again on the overview."));
    }

    public static PipelineRow pipeline(EstateSource source, String id) {
        ScanIndex index = source.requireIndex();
        // The one pipeline of a deployed source is linked to before its name is known.
        boolean sole = id.isEmpty() && index.scan().pipelines().size() == 1;
        return (sole ? index.pipelines().stream().findFirst() : index.pipeline(id))
                .orElseThrow(() -> HttpProblem.notFound(
                        id.isEmpty()
                                ? "The latest scan has "
                                        + index.scan().pipelines().size() + " pipelines. Name one with `pipeline`."
                                : "The latest scan has no pipeline `" + id + "`."));
    }

    public static ReviewItem item(EstateSource source, String fingerprint) {
        return source.requireIndex()
                .item(fingerprint)
                .orElseThrow(
                        () -> HttpProblem.notFound("The latest scan no longer has this finding. Reload the page."));
    }

    public static Run run(RunHistory history, String id) {
        return (id.matches("\\d{1,18}") ? history.run(Long.parseLong(id)) : Optional.<Run>empty())
                .orElseThrow(() -> HttpProblem.notFound("The journal has no run `" + id + "`."));
    }

    public static Batch batch(Batches batches, String id) {
        return (id.matches("\\d{1,18}") ? batches.byId(Long.parseLong(id)) : Optional.<Batch>empty())
                .orElseThrow(() -> HttpProblem.notFound("The journal has no batch `" + id + "`."));
    }

    /** Of a deployed pipeline. */
    public static String pipelineId(RequestParams params) {
        String id = params.name("id");
        if (id == null) {
            throw HttpProblem.invalid("`id` must name a pipeline of the workspace.");
        }
        return id;
    }

    public static Set<Waiver> waivers(RequestParams params) {
        Set<Waiver> waivers = EnumSet.noneOf(Waiver.class);
        params.all("waive").forEach(label -> waivers.add(RequestParams.choose("waive", label, Waiver.values())));
        return waivers;
    }

    public static ReviewScope scope(RequestParams params) {
        return new ReviewScope(
                params.choice("phase", Phase.values()).orElse(Phase.PREPARE),
                params.text("pipeline"),
                params.text("rule"),
                params.text("path").strip());
    }
}
