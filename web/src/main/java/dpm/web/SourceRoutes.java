package dpm.web;

import dpm.service.review.AcceptedRequest;
import dpm.service.settle.SourceLinks;
import dpm.service.workbench.Workbench;
import dpm.service.workspace.MigrationStates;
import dpm.web.api.LinkApi;
import dpm.web.api.PullRequestApi;
import dpm.web.api.ScanApi;
import dpm.web.api.SettlingApi;
import dpm.web.http.PageResponder;
import dpm.web.overview.OverviewRoutes;
import dpm.web.page.LearningRoutes;
import dpm.web.review.FixRoutes;
import dpm.web.review.PullRequestRoutes;
import dpm.web.review.ReviewRoutes;
import dpm.web.review.SharingRoutes;
import dpm.web.settle.LinkRoutes;
import dpm.web.settle.SettlingRoutes;
import io.javalin.config.RoutesConfig;

/** The routes about code: its sources, their settings, and the review of their fixes. */
final class SourceRoutes {
    private SourceRoutes() {}

    static void register(RoutesConfig routes, Workbench bench, PageResponder pages, WebAppSetup setup) {
        new OverviewRoutes(
                        bench.estate(),
                        () -> MigrationStates.of(bench.connection()),
                        pages,
                        setup.workingDirectory(),
                        setup.tour())
                .register(routes);
        new ReviewRoutes(bench.estate(), bench.reviews(), pages).register(routes);
        new SharingRoutes(bench.estate(), bench.reviews(), pages).register(routes);
        new FixRoutes(bench.estate(), bench.accepted(), pages).register(routes);
        AcceptedRequest requests =
                new AcceptedRequest(bench.accepted(), setup.options().environment());
        new PullRequestRoutes(bench.estate(), requests, pages).register(routes);
        new PullRequestApi(bench.estate(), requests).register(routes);
        new SettlingRoutes(bench.estate(), pages).register(routes);
        new SettlingApi(bench.estate()).register(routes);
        SourceLinks links = new SourceLinks(bench.estate(), bench.connection());
        new LinkRoutes(bench.estate(), links, pages).register(routes);
        new LinkApi(bench.estate(), links).register(routes);
        new LearningRoutes(pages).register(routes);
        new ScanApi(bench.estate(), bench.reviews(), bench.accepted(), setup.workingDirectory()).register(routes);
    }
}
