package dpm.web.review;

import dpm.analyzer.model.InputException;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceEstate;
import dpm.service.pullrequest.PlannedRequest;
import dpm.service.review.AcceptedRequest;
import dpm.web.http.Link;
import dpm.web.http.Notice;
import dpm.web.http.PageResponder;
import dpm.web.http.RequestParams;
import dpm.web.page.Markdown;
import dpm.web.page.RequestLookup;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;

/** Shows the pull request that the accepted fixes would make, and sends it. */
public final class PullRequestRoutes {
    private static final String PATH = "/review/pull-request";

    private final SourceEstate estate;
    private final AcceptedRequest requests;
    private final PageResponder pages;

    /** {@code review} is the list whose accepted fixes these are. */
    public record Page(EstateSource source, Link review) {
        public Link at(String step) {
            return review.at(PATH + step);
        }
    }

    /** The part of the page that waits for the remote. */
    public record Planned(Page page, AcceptedRequest.Proposal proposal) {
        public String descriptionAsHtml() {
            return Markdown.html(Markdown.parse(proposal.request().draft().description()));
        }
    }

    public PullRequestRoutes(SourceEstate estate, AcceptedRequest requests, PageResponder pages) {
        this.estate = estate;
        this.requests = requests;
        this.pages = pages;
    }

    public void register(RoutesConfig routes) {
        routes.get(PATH, request -> pages.show(request, "review/request.jte", page(new RequestParams(request))));
        routes.post(PATH + "/plan", this::plan);
        routes.post(PATH, this::send);
    }

    private Page page(RequestParams params) {
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        return new Page(source, ReviewList.link(source, RequestLookup.scope(params), null));
    }

    private void plan(Context request) throws IOException, InterruptedException {
        RequestParams params = new RequestParams(request);
        Page page = page(params);
        try {
            pages.showPart(
                    request,
                    "review/planned.jte",
                    new Planned(page, requests.plan(page.source(), RequestLookup.scope(params))));
        } catch (InputException e) {
            pages.showPart(
                    request,
                    "parts/notice.jte",
                    Notice.error(String.valueOf(e.getMessage())).then("Try again", page.at("")));
        }
    }

    /** The page plans again, and so shows the request as it now is. */
    private void send(Context request) throws IOException, InterruptedException {
        RequestParams params = new RequestParams(request);
        Page page = page(params);
        PlannedRequest sent = requests.send(page.source(), RequestLookup.scope(params), params.text("shown"))
                .request();
        String done = switch (sent.action()) {
            case OPEN -> "Opened the pull request.";
            case UPDATE -> "Updated the pull request.";
            case PUSH_ONLY ->
                "Pushed `" + sent.draft().branch() + "`. Open the request on your host, with the text shown here.";
            case UP_TO_DATE, DECLINED -> "There was nothing to send.";
        };
        pages.redirect(request, page.at(""), Notice.success(done));
    }
}
