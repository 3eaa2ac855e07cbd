package dpm.web.page;

import dpm.migration.journal.Journal;
import dpm.migration.journal.Run;
import dpm.migration.plan.Waiver;
import dpm.migration.workspace.WorkspaceException;
import dpm.web.estate.Estate;
import dpm.web.estate.PipelineRow;
import dpm.web.estate.ScanIndex;
import dpm.web.estate.Source;
import dpm.web.http.Link;
import dpm.web.http.Notice;
import dpm.web.http.Pager;
import dpm.web.http.Pages;
import dpm.web.http.Params;
import dpm.web.rollout.Launch;
import dpm.web.rollout.Proposal;
import dpm.web.rollout.Rollout;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.sse.SseClient;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Plans, their confirmation, and the runs of the journal. */
public final class MigrationRoutes {
    private static final int PAGE_SIZE = 50;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(300);

    private final Rollout rollout;
    private final Journal journal;
    private final Estate estate;
    private final Pages pages;

    /** The list of runs, unfinished ones first. */
    public record Runs(List<Run> runs, Pager pager, List<Launch> batches, int page) {
        public boolean isLive() {
            return batches.stream().anyMatch(Launch::isRunning)
                    || runs.stream().anyMatch(run -> run.state() == Run.State.RUNNING);
        }
    }

    public MigrationRoutes(Rollout rollout, Journal journal, Estate estate, Pages pages) {
        this.rollout = rollout;
        this.journal = journal;
        this.estate = estate;
        this.pages = pages;
    }

    public void register(RoutesConfig routes) {
        routes.get("/migrations", this::list);
        routes.get(
                "/migrations/plan",
                request -> pages.show(request, "plan.jte", Links.plan(planRequest(new Params(request)))));
        routes.get("/migrations/plan/content", this::plan);
        routes.post("/migrations", this::start);
        routes.get("/migrations/{id}", request -> pages.show(request, "run.jte", timeline(run(request))));
        routes.sse("/migrations/{id}/events", this::stream);
        routes.post("/migrations/{id}/abort", request -> {
            Run run = run(request);
            rollout.abort(run, new Params(request).flag("force"));
            pages.redirect(request, Links.run(run.id()));
        });
        routes.post("/migrations/{id}/stop", request -> {
            Run run = run(request);
            rollout.stop(run);
            pages.redirect(request, Links.run(run.id()));
        });
    }

    public static Proposal.Request planRequest(Params params) {
        Set<Waiver> waivers = EnumSet.noneOf(Waiver.class);
        params.all("waive").forEach(label -> waivers.add(Params.choose("waive", label, Waiver.values())));
        return new Proposal.Request(
                params.all("id").stream().distinct().toList(), waivers, params.flag("skipFirstUpdate"));
    }

    private void list(Context request) {
        int page = new Params(request).number("page", 1);
        List<Run> runs = journal.runs().stream()
                .sorted(Comparator.comparing(run -> run.state().isFinished()))
                .toList();
        Pager pager = Pager.numbered(runs.size(), page, PAGE_SIZE, Link.to("/migrations"));
        pages.show(request, "runs.jte", new Runs(pager.of(runs), pager, rollout.batches(), page));
    }

    private void plan(Context request) {
        Proposal.Request wanted = planRequest(new Params(request));
        if (wanted.pipelineIds().isEmpty()) {
            pages.showPart(
                    request,
                    "parts/notice.jte",
                    Notice.error("No pipeline is selected.").then("Select some", Link.to("/workspace")));
            return;
        }
        try {
            pages.showPart(request, "migration/proposal.jte", rollout.propose(wanted));
        } catch (WorkspaceException e) {
            pages.showPart(
                    request, "parts/notice.jte", Notice.error(e.getMessage()).then("Try again", Links.plan(wanted)));
        }
    }

    private void start(Context request) {
        Params params = new Params(request);
        Proposal.Request wanted = planRequest(params);
        long run = rollout.start(
                wanted,
                new Rollout.Consent(
                        params.text("digest"),
                        params.text("confirm"),
                        params.number("parallel", 1),
                        params.flag("keepGoing")));
        pages.redirect(request, wanted.pipelineIds().size() == 1 ? Links.run(run) : Link.to("/migrations"));
    }

    private Run run(Context request) {
        return Lookup.run(journal, request.pathParam("id"));
    }

    private Timeline timeline(Run run) {
        rollout.notice(run);
        return Timeline.of(
                run,
                journal.events(run.id(), 0),
                rollout.canAct(run),
                rollout.driver(run).isPresent(),
                codeOf(run.pipelineId()));
    }

    private Link codeOf(String pipelineId) {
        for (Source source : estate.local()) {
            ScanIndex index = source.index();
            for (PipelineRow pipeline : index == null ? List.<PipelineRow>of() : index.pipelines()) {
                if (pipelineId.equals(pipeline.settings().pipelineId())) {
                    return Links.pipeline(source, pipeline.id());
                }
            }
        }
        return Links.deployed(pipelineId);
    }

    /**
     * Sends the whole timeline whenever it differs, so a browser that reconnects has missed nothing. It reads the
     * journal, and so follows a run of any process.
     */
    private void stream(SseClient browser) {
        String sent = "";
        while (!browser.terminated()) {
            Timeline timeline = timeline(run(browser.ctx()));
            String html = pages.render("migration/timeline.jte", timeline);
            if (html.equals(sent)) {
                // Only a write shows that the browser has gone.
                browser.sendComment("");
            } else {
                browser.sendEvent("timeline", html);
                sent = html;
            }
            if (timeline.run().state().isFinished()) {
                browser.sendEvent("end", "end");
                return;
            }
            try {
                Thread.sleep(BETWEEN_LOOKS.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }
}
