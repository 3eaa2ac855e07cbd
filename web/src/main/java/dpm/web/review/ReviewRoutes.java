package dpm.web.review;

import dpm.analyzer.model.InputException;
import dpm.analyzer.model.finding.Phase;
import dpm.service.estate.EstateSource;
import dpm.service.estate.ReviewItem;
import dpm.service.estate.ScanIndex;
import dpm.service.estate.SourceEstate;
import dpm.service.review.ItemReview;
import dpm.service.review.ReviewScope;
import dpm.service.review.ReviewState;
import dpm.service.review.Reviews;
import dpm.service.store.ReviewEntry;
import dpm.web.code.Snippet;
import dpm.web.http.Link;
import dpm.web.http.Notice;
import dpm.web.http.PageResponder;
import dpm.web.http.Pager;
import dpm.web.http.RequestParams;
import dpm.web.page.PageLinks;
import dpm.web.page.PageWording;
import dpm.web.page.RequestLookup;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The review page, with its decisions and comments. */
public final class ReviewRoutes {
    private static final int WIDE_CONTEXT = 25;
    private static final int ENTRIES_PER_PAGE = 50;

    private final SourceEstate estate;
    private final Reviews reviews;
    private final PageResponder pages;

    /** {@code sources} are those to switch between, this one too; {@code inPhase} counts the items of each phase. */
    public record Page(
            ReviewList list,
            List<ReviewCard> cards,
            List<SourceChoice> sources,
            Map<Phase, Integer> inPhase,
            int unplaced) {
        /** The first of the other sources in which the same filters leave something. */
        public @Nullable SourceChoice elsewhere() {
            int here = sources.stream().map(SourceChoice::source).toList().indexOf(list.source());
            return Stream.concat(
                            sources.stream().skip(here + 1L), sources.stream().limit(Math.max(0, here)))
                    .filter(choice -> choice.items() > 0)
                    .findFirst()
                    .orElse(null);
        }
    }

    /** A source's review with this page's phase, rule and decision, and how many items that lists. */
    public record SourceChoice(EstateSource source, Link link, int items) {}

    /** The parts of the page that a decision changes. */
    public record Decided(ReviewList list, Discussion discussion) {}

    /** The comments on one item. */
    public record Discussion(EstateSource source, ReviewItem item, ItemReview review) {}

    /** One page of the entries that are on no finding with certainty. */
    public record Unplaced(EstateSource source, List<ReviewEntry> entries, Pager pager) {}

    /** An item's code with more lines around it. */
    public record Wider(String path, List<Snippet> code) {}

    public ReviewRoutes(SourceEstate estate, Reviews reviews, PageResponder pages) {
        this.estate = estate;
        this.reviews = reviews;
        this.pages = pages;
    }

    public void register(RoutesConfig routes) {
        routes.get("/review", this::show);
        routes.get("/review/context", this::widen);
        routes.post("/review/decide", this::decide);
        routes.post("/review/accept-safe", this::acceptSafe);
        routes.post("/review/comment", this::comment);
        routes.get("/review/unplaced", this::showUnplaced);
        routes.post("/review/dismiss", this::dismiss);
    }

    private void show(Context request) {
        RequestParams params = new RequestParams(request);
        if (!params.has("source") && estate.all().isEmpty()) {
            pages.redirect(
                    request,
                    Link.to("/"),
                    new Notice(Notice.Tone.WARNING, "Add some code to review first.", List.of(), null));
            return;
        }
        EstateSource source =
                params.has("source") ? RequestLookup.source(estate, params.text("source")) : firstWithItems(params);
        if (source.index() == null) {
            pages.show(request, "waiting.jte", source);
            return;
        }
        ReviewList list = ReviewList.of(source, reviews, params);
        List<ReviewCard> cards = list.items().stream()
                .map(item -> new ReviewCard(
                        item,
                        ReviewCard.code(item, Snippet.CONTEXT),
                        list.review().of(item)))
                .toList();
        Map<Phase, Integer> inPhase =
                Map.of(Phase.PREPARE, count(list, Phase.PREPARE), Phase.MODERNIZE, count(list, Phase.MODERNIZE));
        pages.show(
                request,
                "review.jte",
                new Page(
                        list,
                        cards,
                        estate.all().stream().map(other -> choice(other, list)).toList(),
                        inPhase,
                        reviews.unplaced(list.index()).size()));
    }

    private SourceChoice choice(EstateSource source, ReviewList list) {
        ReviewScope scope =
                new ReviewScope(list.scope().phase(), "", list.scope().rule(), "");
        ScanIndex index = source.index();
        List<ReviewItem> items = index == null ? List.of() : scope.items(index);
        if (index != null && list.state() != null) {
            items = reviews.on(index).select(items, list.state());
        }
        return new SourceChoice(source, ReviewList.link(source, scope, list.state()), items.size());
    }

    private static int count(ReviewList list, Phase phase) {
        return list.scope().in(phase).items(list.index()).size();
    }

    private EstateSource firstWithItems(RequestParams params) {
        List<EstateSource> sources = estate.all();
        return sources.stream()
                .filter(source -> {
                    ScanIndex index = source.index();
                    return sources.size() == 1
                            || (index != null
                                    && !RequestLookup.scope(params).items(index).isEmpty());
                })
                .findFirst()
                .orElse(sources.get(0));
    }

    private void widen(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        shown(source, params);
        ReviewItem item = RequestLookup.item(source, params.text("item"));
        List<Snippet> code = ReviewCard.code(item, WIDE_CONTEXT);
        pages.showPart(request, "review/wider.jte", new Wider(item.path(), code));
    }

    private void decide(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        ReviewItem item = RequestLookup.item(source, params.text("item"));
        Reviews.requireShown(item, params.text("signature"));
        reviews.decide(item, RequestParams.choose("decision", params.text("decision"), ReviewState.values()));
        ReviewList list = ReviewList.of(source, reviews, params);
        pages.showPart(
                request, "review/decided.jte", new Decided(list, new Discussion(source, item, reviews.of(item))));
    }

    private void acceptSafe(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        int accepted = reviews.acceptSafe(shown(source, params), RequestLookup.scope(params));
        pages.redirect(
                request,
                PageResponder.back(request),
                Notice.success(
                        "Accepted " + PageWording.fixes(accepted, "safe ") + ". Nothing is written until you apply."));
    }

    private static ScanIndex shown(EstateSource source, RequestParams params) {
        ScanIndex index = source.requireIndex();
        if (!index.version().equals(params.text("version"))) {
            throw new InputException(
                    "The code was scanned again since this page was shown. Look at the new page first.");
        }
        return index;
    }

    private void comment(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        ReviewItem item = RequestLookup.item(source, params.text("item"));
        Reviews.requireShown(item, params.text("signature"));
        if (params.has("delete")) {
            reviews.deleteComment(item.index(), params.text("delete"));
        } else {
            reviews.comment(item, params.text("text"));
        }
        pages.showPart(request, "review/comments.jte", new Discussion(source, item, reviews.of(item)));
    }

    private void showUnplaced(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        List<ReviewEntry> entries = reviews.unplaced(source.requireIndex());
        Link link = PageLinks.review(source).at("/review/unplaced");
        Pager pager = Pager.numbered(entries.size(), params.number("page", 1), ENTRIES_PER_PAGE, link);
        pages.show(request, "review/unplaced.jte", new Unplaced(source, pager.of(entries), pager));
    }

    private void dismiss(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        reviews.dismiss(source.requireIndex(), params.text("entry"));
        pages.redirect(request, PageResponder.back(request), Notice.success("Dismissed."));
    }
}
