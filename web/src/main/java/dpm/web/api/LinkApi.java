package dpm.web.api;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceEstate;
import dpm.service.settle.SourceLinks;
import dpm.service.setup.InitPlan;
import dpm.web.http.RequestParams;
import dpm.web.page.RequestLookup;
import dpm.web.settle.LinkRoutes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;

/** Linking a scan's source to the workspace, in JSON. */
public final class LinkApi {
    private static final String PATH = "/api/scans/{scan}/link";

    private final SourceEstate estate;
    private final SourceLinks links;

    public LinkApi(SourceEstate estate, SourceLinks links) {
        this.estate = estate;
        this.links = links;
    }

    public void register(RoutesConfig routes) {
        routes.get(
                PATH,
                request -> request.json(
                        json(LinkRoutes.Choice.of(new RequestParams(request)).plan(links, source(request)))));
        routes.post(PATH, request -> {
            SourceLinks.Proposal saved =
                    links.save(source(request), JsonBody.of(request).text("digest"));
            request.status(HttpStatus.ACCEPTED).json(json(saved));
        });
    }

    private EstateSource source(Context request) {
        return RequestLookup.source(estate, request.pathParam("scan"));
    }

    private static ObjectNode json(SourceLinks.Proposal proposal) {
        InitPlan plan = proposal.plan();
        return JsonNodeFactory.instance
                .objectNode()
                .putPOJO("files", proposal.files())
                .put("patch", proposal.source().location().patch(proposal.changes()))
                .put("unwritable", proposal.unwritable())
                .putPOJO("matched", plan.matched())
                .putPOJO("notes", plan.notes())
                .putPOJO("unmatched", plan.unmatched())
                .putPOJO("undeployed", plan.undeployed())
                .put("digest", proposal.digest());
    }
}
