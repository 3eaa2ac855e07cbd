package dpm.web.review;

import dpm.analyzer.engine.FixPlan;
import dpm.analyzer.engine.FixPlan.Refusal;
import dpm.analyzer.engine.Fixer;
import dpm.analyzer.model.Finding;
import dpm.analyzer.model.InputException;
import dpm.analyzer.model.Phase;
import dpm.analyzer.source.FileChange;
import dpm.analyzer.source.Patch;
import dpm.web.estate.Item;
import dpm.web.estate.ScanIndex;
import dpm.web.estate.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Turns the accepted fixes of a scope into a patch, or writes them. */
public final class AcceptedFixes {
    private final Reviews reviews;
    private final Runnable afterWriting;

    public AcceptedFixes(Reviews reviews, Runnable afterWriting) {
        this.reviews = reviews;
        this.afterWriting = afterWriting;
    }

    /** The fixes that passed verification, with what they change, and those that were left out. */
    public record Outcome(int fixes, List<FileChange> changes, List<Refusal> refused) {
        public String patch() {
            return Patch.of(changes, UnaryOperator.identity());
        }
    }

    /** The modernize patch goes on top of the prepare patch: both may change one line, and they ship in that order. */
    public Outcome forPatch(Source source, Scope scope) {
        ScanIndex index = source.requireIndex();
        List<Refusal> refused = new ArrayList<>();
        List<Item> chosen = covered(source, requireAccepted(index, scope), refused);
        List<Item> earlier = scope.phase() == Phase.MODERNIZE
                ? covered(source, accepted(index, scope.in(Phase.PREPARE)), new ArrayList<>())
                : List.of();
        requireUnchanged(source, index, chosen);
        if (!earlier.isEmpty()) {
            requireUnchanged(source, index, earlier);
            FixPlan prepared = Fixer.forPatch(index.scan(), findings(earlier));
            ScanIndex after = new ScanIndex(prepared.after());
            chosen = successors(chosen, Succession.of(index, prepared, after).items(), after, refused);
            index = after;
        }
        return outcome(Fixer.forPatch(index.scan(), findings(chosen)), refused);
    }

    private static void requireUnchanged(Source source, ScanIndex index, List<Item> items) {
        items.stream()
                .flatMap(Item::editedFiles)
                .distinct()
                .map(index.scan().sources()::file)
                .forEach(source.home()::requireUnchanged);
    }

    private static List<Item> successors(
            List<Item> items, Map<Item, Item> next, ScanIndex after, List<Refusal> refused) {
        List<Item> successors = new ArrayList<>();
        for (Item item : items) {
            Item successor = next.getOrDefault(item, after.item(item.id()).orElse(null));
            if (successor != null && item.includes(successor)) {
                successors.add(successor);
            } else {
                refused.add(new Refusal(
                        item.lead(),
                        "An accepted prepare fix changes this one. Apply that first, then review it again."));
            }
        }
        return successors;
    }

    public Outcome apply(Source source, Scope scope) {
        return source.exclusively(() -> {
            ScanIndex index = source.requireIndex();
            List<Refusal> refused = new ArrayList<>();
            List<Item> chosen = covered(source, requireAccepted(index, scope), refused);
            requireUnchanged(source, index, chosen);
            FixPlan plan = Fixer.forWriting(index.scan(), findings(chosen));
            if (!plan.changes().isEmpty()) {

                ScanIndex after = new ScanIndex(source.home().write(plan));
                reviews.follow(Succession.of(index, plan, after));
                source.publish(after);
                afterWriting.run();
            }
            return outcome(plan, refused);
        });
    }

    private static Outcome outcome(FixPlan plan, List<Refusal> refused) {
        refused.addAll(plan.refused());
        return new Outcome(
                (int) plan.fixed().stream().map(Finding::fix).distinct().count(), plan.changes(), refused);
    }

    private List<Item> requireAccepted(ScanIndex index, Scope scope) {
        List<Item> accepted = accepted(index, scope);
        if (accepted.isEmpty()) {
            throw new InputException("No fix is accepted yet. Accept some first.");
        }
        return accepted;
    }

    private List<Item> accepted(ScanIndex index, Scope scope) {
        return scope.items(index).stream()
                .filter(item -> reviews.state(item) == State.ACCEPTED)
                .toList();
    }

    private static List<Item> covered(Source source, List<Item> items, List<Refusal> refused) {
        List<Item> covered = new ArrayList<>();
        for (Item item : items) {
            if (item.editedFiles().allMatch(source.home()::covers)) {
                covered.add(item);
            } else {
                refused.add(new Refusal(
                        item.lead(), "It also changes a file outside the folder that you added. Add the repository."));
            }
        }
        return covered;
    }

    private static List<Finding> findings(List<Item> items) {
        return items.stream().flatMap(item -> item.findings().stream()).toList();
    }
}
