package dpm.web.settle;

import dpm.analyzer.model.InputException;
import dpm.analyzer.report.ReportTotals;
import dpm.analyzer.settings.EnteredValues;
import dpm.analyzer.source.FileChange;
import dpm.analyzer.source.MemoryTree;
import dpm.analyzer.source.Sources;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceEstate;
import dpm.service.estate.SourceLocation;
import dpm.service.settle.SourceLinks;
import dpm.web.code.SideBySideDiff;
import dpm.web.code.Snippet;
import dpm.web.http.Link;
import dpm.web.http.Notice;
import dpm.web.http.PageResponder;
import dpm.web.http.RequestParams;
import dpm.web.page.PageLinks;
import dpm.web.page.RequestLookup;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows the {@code dpm.yml} that links a source to the workspace's pipelines, and saves it. */
public final class LinkRoutes {
    private final SourceEstate estate;
    private final SourceLinks links;
    private final PageResponder pages;

    /** What is asked for. With no ids, all of the workspace's pipelines. */
    public record Choice(String source, List<String> ids, String sparkCatalog) {
        public static Choice of(RequestParams params) {
            return new Choice(
                    params.text("source"),
                    params.names("id"),
                    params.text("sparkCatalog").strip());
        }

        public Link link() {
            return PageLinks.LINKING.with("source", source).withAll("id", ids).with("sparkCatalog", sparkCatalog);
        }

        public SourceLinks.Proposal plan(SourceLinks links, EstateSource of) {
            EnteredValues entered = EnteredValues.parse("", "", sparkCatalog, "", "");
            if (!entered.problems().isEmpty()) {
                throw new InputException(String.join(" ", entered.problems().values()));
            }
            return links.plan(of, ids, entered.values().values().sparkCatalog());
        }
    }

    /** {@code source} is null until one of several is chosen. */
    public record Page(
            Choice choice,
            List<EstateSource> sources,
            @Nullable EstateSource source) {}

    /** The part of the page that waits for the workspace. */
    public record Planned(Choice choice, SourceLinks.Proposal proposal) {
        public Snippet diff(FileChange change) {
            Sources before = new Sources(MemoryTree.ofText(Map.of(change.path(), change.before())));
            return SideBySideDiff.of(before.file(change.path()), change.after(), Snippet.CONTEXT);
        }

        public boolean isUpload() {
            return proposal.source().location().kind() == SourceLocation.Kind.UPLOAD;
        }
    }

    public LinkRoutes(SourceEstate estate, SourceLinks links, PageResponder pages) {
        this.estate = estate;
        this.links = links;
        this.pages = pages;
    }

    public void register(RoutesConfig routes) {
        String path = PageLinks.LINKING.toString();
        routes.get(path, request -> pages.showConnected(request, "settle/link.jte", () -> page(request)));
        routes.get(path + "/content", request -> {
            Choice choice = Choice.of(new RequestParams(request));
            EstateSource source = RequestLookup.source(estate, choice.source());
            pages.showWorkspacePart(
                    request, "settle/linked.jte", choice.link(), () -> new Planned(choice, choice.plan(links, source)));
        });
        routes.post(path, this::save);
    }

    private Page page(Context request) {
        Choice choice = Choice.of(new RequestParams(request));
        List<EstateSource> sources = estate.local();
        if (choice.source().isEmpty() && sources.size() != 1) {
            return new Page(choice, sources, null);
        }
        EstateSource source =
                choice.source().isEmpty() ? sources.get(0) : RequestLookup.source(estate, choice.source());
        return new Page(new Choice(source.id(), choice.ids(), choice.sparkCatalog()), sources, source);
    }

    private void save(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        SourceLinks.Proposal saved = links.save(source, params.text("digest"));
        estate.settle(List.of(source));
        boolean upload = source.location().kind() == SourceLocation.Kind.UPLOAD;
        pages.redirect(
                request,
                Link.to("/").with("source", estate.local().size() > 1 ? source.id() : ""),
                Notice.success(
                        "Linked " + ReportTotals.count(saved.plan().matched().size(), "pipeline") + " in `"
                                + String.join("`, `", saved.files()) + "`. "
                                + (upload ? "Download it from a pipeline's page." : "Commit it.")));
    }
}
