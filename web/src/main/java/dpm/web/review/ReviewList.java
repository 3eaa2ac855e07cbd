package dpm.web.review;

import dpm.analyzer.model.finding.Phase;
import dpm.service.estate.EstateSource;
import dpm.service.estate.FindingsOfRule;
import dpm.service.estate.ReviewItem;
import dpm.service.estate.ScanIndex;
import dpm.service.estate.SourceLocation;
import dpm.service.review.AcceptedFixes;
import dpm.service.review.ReviewFilter;
import dpm.service.review.ReviewProgress;
import dpm.service.review.ReviewScope;
import dpm.service.review.Reviews;
import dpm.service.review.ScanReview;
import dpm.web.http.Link;
import dpm.web.http.Pager;
import dpm.web.http.RequestParams;
import dpm.web.page.PageLinks;
import dpm.web.page.RequestLookup;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The items that a review page's address selects, and how far their review has come.
 *
 * @param state narrows the list but not the scope, so the buttons ignore it
 * @param accepted the scope's accepted fixes, on all pages
 * @param items those on this page
 * @param files those around this page
 * @param legacy whether one of the fixes is for a pipeline that is still in the legacy mode
 */
public record ReviewList(
        EstateSource source,
        ScanIndex index,
        ReviewScope scope,
        @Nullable ReviewFilter state,
        ScanReview review,
        ReviewProgress progress,
        List<ReviewItem> accepted,
        List<ReviewItem> items,
        Pager pager,
        List<File> files,
        int fileCount,
        boolean legacy) {
    private static final int PAGE_SIZE = 20;
    private static final int LISTED_FILES = 60;

    /** {@code first} is the position of its first item. */
    public record File(String path, int first, ReviewProgress progress) {}

    /** A page begins at an item, not at a number: deciding removes items from the pages before it. */
    static ReviewList of(EstateSource source, Reviews reviews, RequestParams params) {
        ScanIndex index = source.requireIndex();
        ReviewScope scope = RequestLookup.scope(params);
        ReviewFilter state = params.choice("state", ReviewFilter.values()).orElse(null);
        ScanReview review = reviews.on(index);
        List<ReviewItem> inScope = scope.items(index);
        List<ReviewItem> listed = state == null ? inScope : review.select(inScope, state);
        int position = params.number("from", 0);
        int from = (int)
                listed.stream().takeWhile(item -> item.position() < position).count();
        if (from == listed.size()) {
            from = Math.max(0, from - PAGE_SIZE);
        }
        int to = Math.min(listed.size(), from + PAGE_SIZE);
        Link link = link(source, scope, state);
        Pager pager = new Pager(
                from,
                to,
                listed.size(),
                from == 0
                        ? null
                        : link.with(
                                "from",
                                listed.get(Math.max(0, from - PAGE_SIZE)).position()),
                to == listed.size() ? null : link.with("from", listed.get(to).position()));
        List<Integer> starts = fileStarts(listed);
        return new ReviewList(
                source,
                index,
                scope,
                state,
                review,
                review.progress(inScope),
                review.select(inScope, ReviewFilter.ACCEPTED),
                pager.of(listed),
                pager,
                filesAround(from, listed, starts, review),
                starts.size(),
                scope.phase() == Phase.MODERNIZE && inScope.stream().anyMatch(index::isLegacy));
    }

    private static List<Integer> fileStarts(List<ReviewItem> items) {
        List<Integer> starts = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            if (i == 0 || !items.get(i).path().equals(items.get(i - 1).path())) {
                starts.add(i);
            }
        }
        return starts;
    }

    private static List<File> filesAround(int from, List<ReviewItem> items, List<Integer> starts, ScanReview review) {
        int passed = (int) starts.stream().takeWhile(start -> start < from).count();
        int first = Math.max(0, Math.min(passed - 5, starts.size() - LISTED_FILES));
        List<File> files = new ArrayList<>();
        for (int i = first; i < Math.min(starts.size(), first + LISTED_FILES); i++) {
            List<ReviewItem> own =
                    items.subList(starts.get(i), i + 1 < starts.size() ? starts.get(i + 1) : items.size());
            files.add(new File(own.get(0).path(), own.get(0).position(), review.progress(own)));
        }
        return files;
    }

    static Link link(EstateSource source, ReviewScope scope, @Nullable ReviewFilter state) {
        return PageLinks.review(source)
                .with("pipeline", scope.pipeline())
                .with(
                        "phase",
                        scope.phase() == Phase.PREPARE ? "" : scope.phase().label())
                .with("rule", scope.rule())
                .with("path", scope.path())
                .with("state", state == null ? "" : state.label());
    }

    /** The first page of this list. */
    public Link link() {
        return link(source, scope, state);
    }

    public Link link(Phase phase) {
        return link(source, scope.in(phase), null);
    }

    /** Where a button of this page sends its request. */
    public Link action(String name) {
        return link().with("from", items.isEmpty() ? "" : items.get(0).position())
                .at("/review/" + name);
    }

    public boolean shows(String path) {
        return items.stream().anyMatch(item -> item.path().equals(path));
    }

    public String linkTo(File file) {
        boolean here = items.stream().anyMatch(item -> item.position() == file.first());
        return (here ? "" : link().with("from", file.first()).toString()) + "#item-" + file.first();
    }

    /** The rules to choose from: those with findings in this phase, and the chosen one. */
    public List<String> rules() {
        return Stream.concat(
                        index.rules().stream()
                                .filter(count -> count.phase() == scope.phase())
                                .map(FindingsOfRule::rule),
                        Stream.of(scope.rule()).filter(rule -> !rule.isEmpty()))
                .distinct()
                .toList();
    }

    /** A rule's options are spelt out once on a page. */
    public boolean explains(ReviewItem item) {
        return items.stream()
                .filter(other -> other.fix() == null
                        && other.lead().rule().label().equals(item.lead().rule().label()))
                .findFirst()
                .filter(item::equals)
                .isPresent();
    }

    public boolean isFiltered() {
        return state != null || !scope.rule().isEmpty() || !scope.path().isEmpty();
    }

    /** Applying is refused unless the accepted fixes are still those that this list has. */
    public Link confirmed(String name) {
        return action(name).with("shown", AcceptedFixes.digest(accepted));
    }

    public List<String> acceptedFiles() {
        Set<String> paths = new LinkedHashSet<>();
        accepted.forEach(item -> paths.addAll(item.editedPaths()));
        return List.copyOf(paths);
    }

    public boolean canApply() {
        return source.location().kind() != SourceLocation.Kind.UPLOAD;
    }
}
