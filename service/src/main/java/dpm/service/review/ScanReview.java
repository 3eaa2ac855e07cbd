package dpm.service.review;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dpm.analyzer.model.finding.Finding;
import dpm.service.estate.ReviewItem;
import dpm.service.estate.ScanIndex;
import dpm.service.identity.ScanAnchors;
import dpm.service.store.ReviewEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored entries of a source, placed on the items of one of its scans. It holds on to no part of that scan. */
public final class ScanReview {
    private final List<ReviewEntry> stored;
    private final List<ReviewEntry> byFingerprint;
    private final Set<String> replaced;
    private final Placed[] byPosition;
    private final List<ReviewEntry> unplaced;

    /** The entries that are certainly about one item, those that may be, and what they come to. */
    private record Placed(List<ReviewEntry> certain, List<ReviewEntry> possible, ItemReview review) {}

    /**
     * Placing every entry anew would make each decision as slow as the review is large, so only those that differ from
     * {@code earlier}, a review of the same scan, are placed.
     *
     * @param byFingerprint the entries that belong to no repository yet
     */
    ScanReview(
            ScanIndex index, List<ReviewEntry> stored, List<ReviewEntry> byFingerprint, @Nullable ScanReview earlier) {
        this.stored = stored;
        this.byFingerprint = byFingerprint;
        this.replaced = new HashSet<>();
        stored.forEach(entry -> replaced.addAll(entry.replaces()));
        List<ReviewEntry> gone = new ArrayList<>();
        int kept = earlier == null ? 0 : keptOf(earlier, gone);
        Changes changes = new Changes(index);
        if (earlier != null && kept > gone.size() && holdsAsIn(earlier, stored.subList(0, kept))) {
            byPosition = earlier.byPosition.clone();
            unplaced = new ArrayList<>(earlier.unplaced);
            gone.forEach(changes::remove);
            stored.subList(kept, stored.size()).forEach(changes::add);
        } else {
            byPosition = new Placed[index.items().size()];
            unplaced = new ArrayList<>();
            stored.forEach(changes::add);
            byFingerprint.forEach(changes::addByFingerprint);
        }
        changes.settle();
    }

    /** The store keeps its entries in order, and adds new ones at the end. Gives how many stayed. */
    @SuppressWarnings("ReferenceEquality")
    private int keptOf(ScanReview earlier, List<ReviewEntry> gone) {
        int kept = 0;
        for (ReviewEntry entry : earlier.stored) {
            if (kept < stored.size() && stored.get(kept) == entry) {
                kept++;
            } else {
                gone.add(entry);
            }
        }
        return kept;
    }

    /** Whether the same of these entries are replaced as before. */
    private boolean holdsAsIn(ScanReview earlier, List<ReviewEntry> kept) {
        Set<String> turned = Set.copyOf(Sets.symmetricDifference(replaced, earlier.replaced));
        return byFingerprint.equals(earlier.byFingerprint)
                && (turned.isEmpty()
                        || Stream.concat(kept.stream(), byFingerprint.stream())
                                .noneMatch(entry -> turned.contains(entry.id())));
    }

    /** Collects what happens to each item, so that its review is worked out once. */
    private final class Changes {
        private final ScanIndex index;
        private final ListMultimap<Integer, ReviewEntry> certain = ArrayListMultimap.create();
        private final ListMultimap<Integer, ReviewEntry> possible = ArrayListMultimap.create();
        private final Set<ReviewEntry> gone = Sets.newIdentityHashSet();
        private final BitSet touched = new BitSet();

        Changes(ScanIndex index) {
            this.index = index;
        }

        void add(ReviewEntry entry) {
            if (!concerns(index, entry)) {
                return;
            }
            ScanAnchors.Whereabouts now = index.anchors().find(entry.anchor());
            Finding finding = now.finding();
            if (finding != null) {
                certain.put(touch(finding), entry);
            } else if (!replaced.contains(entry.id())
                    && !now.settled()
                    && (entry.kind().isDecision() || entry.kind() == ReviewEntry.Kind.COMMENT)) {
                unplaced.add(entry);
                now.candidates().stream()
                        .map(this::touch)
                        .distinct()
                        .forEach(position -> possible.put(position, entry));
            }
        }

        void addByFingerprint(ReviewEntry entry) {
            index.item(entry.anchor().fingerprint())
                    .filter(item -> !replaced.contains(entry.id()))
                    .ifPresent(item -> possible.put(touch(item.lead()), entry));
        }

        void remove(ReviewEntry entry) {
            if (concerns(index, entry)) {
                gone.add(entry);
                ScanAnchors.Whereabouts now = index.anchors().find(entry.anchor());
                Stream.concat(Stream.ofNullable(now.finding()), now.candidates().stream())
                        .forEach(this::touch);
            }
        }

        private int touch(Finding finding) {
            int position = index.item(finding.fingerprint()).orElseThrow().position();
            touched.set(position);
            return position;
        }

        void settle() {
            unplaced.removeIf(gone::contains);
            unplaced.sort(ReviewEntry.OLDEST_FIRST);
            touched.stream().forEach(position -> {
                Placed before = byPosition[position];
                List<ReviewEntry> sure = merged(before == null ? List.of() : before.certain(), certain.get(position));
                List<ReviewEntry> unsure =
                        merged(before == null ? List.of() : before.possible(), possible.get(position));
                byPosition[position] =
                        new Placed(sure, unsure, ItemReview.of(index.items().get(position), sure, unsure, replaced));
            });
        }

        private List<ReviewEntry> merged(List<ReviewEntry> before, List<ReviewEntry> added) {
            List<ReviewEntry> all = new ArrayList<>(before);
            all.removeIf(gone::contains);
            all.addAll(added);
            all.sort(ReviewEntry.OLDEST_FIRST);
            return List.copyOf(all);
        }
    }

    /** Another source may have other folders of the same repository. */
    static boolean concerns(ScanIndex index, ReviewEntry entry) {
        String path = entry.anchor().path();
        return index.knows(path) || index.location().covers(path);
    }

    @SuppressWarnings("ReferenceEquality") // The store gives the same lists until they change.
    boolean isOf(List<ReviewEntry> entries, List<ReviewEntry> others) {
        return stored == entries && byFingerprint == others;
    }

    public ItemReview of(ReviewItem item) {
        Placed placed = byPosition[item.position()];
        return placed == null ? ItemReview.untouched(item) : placed.review();
    }

    public List<ReviewItem> select(List<ReviewItem> items, ReviewFilter filter) {
        return items.stream().filter(item -> filter.matches(of(item))).toList();
    }

    public ReviewProgress progress(List<ReviewItem> items) {
        Multiset<ReviewState> states = EnumMultiset.create(ReviewState.class);
        int safe = 0;
        int disagreements = 0;
        int doubts = 0;
        for (ReviewItem item : items) {
            ItemReview review = of(item);
            states.add(review.state());
            safe += review.isAcceptedInBulk(item) ? 1 : 0;
            disagreements += review.opposed().isEmpty() ? 0 : 1;
            doubts += review.needsAnotherLook() ? 1 : 0;
        }
        return new ReviewProgress(
                states.count(ReviewState.OPEN),
                states.count(ReviewState.ACCEPTED),
                states.count(ReviewState.REJECTED),
                states.count(ReviewState.MANUAL),
                safe,
                disagreements,
                doubts);
    }

    /** The decisions and comments whose code has changed or is gone, oldest first. */
    public List<ReviewEntry> unplaced() {
        return unplaced;
    }

    /** What a colleague needs: all entries that no other replaces. */
    List<ReviewEntry> standing(ScanIndex index) {
        return Stream.concat(
                        stored.stream().filter(entry -> concerns(index, entry)).sorted(ReviewEntry.OLDEST_FIRST),
                        byFingerprint.stream()
                                .filter(entry ->
                                        index.item(entry.anchor().fingerprint()).isPresent()))
                .filter(entry -> !replaced.contains(entry.id()))
                .toList();
    }

    /** Also those that others replace. */
    List<ReviewEntry> certainlyOn(ReviewItem item) {
        Placed placed = byPosition[item.position()];
        return placed == null ? List.of() : placed.certain();
    }

    List<ReviewEntry> possiblyOn(ReviewItem item) {
        Placed placed = byPosition[item.position()];
        return placed == null ? List.of() : placed.possible();
    }

    /** The ids of all stored entries, and of those that they replace. */
    Set<String> knownIds() {
        Set<String> ids = new HashSet<>(replaced);
        stored.forEach(entry -> ids.add(entry.id()));
        return ids;
    }
}
