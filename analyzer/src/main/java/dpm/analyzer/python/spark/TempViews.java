package dpm.analyzer.python.spark;

import dpm.analyzer.model.Name;
import dpm.analyzer.model.WrittenName;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.Read;
import dpm.analyzer.model.fact.TempView;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.RowLineage;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.VariableScope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Spark temporary views that the running code has made, by their names in lower case. */
public final class TempViews {
    private final Evaluator evaluator;
    private final FactCollector collector;

    /** Whether each streams or is the event log. */
    private final Map<String, RowLineage> traits = new HashMap<>();

    /** Whether each exists. As variables, so that a view made in one branch only is both there and not. */
    private final VariableScope exists;

    public final ViewUses uses = new ViewUses();

    private @Nullable Object dataset;

    public TempViews(Evaluator evaluator, FactCollector collector) {
        this.evaluator = evaluator;
        this.collector = collector;
        this.exists = new VariableScope(null, evaluator.branches().ages.tick());
        evaluator.branches().ages.tick();
    }

    /** The age of its record of which views exist, which no other object has. */
    public int age() {
        return exists.born;
    }

    /** Runs the function of a dataset. No other one can count on the views that it makes. */
    public void inDataset(Object identity, Runnable function) {
        Map<String, Value> before = Map.copyOf(exists.variables);
        dataset = identity;
        function.run();
        dataset = null;
        exists.variables.keySet().retainAll(before.keySet());
        exists.variables.replaceAll((view, now) -> now.equals(Constant.TRUE) ? before.getOrDefault(view, now) : now);
    }

    public void sourceEnds() {
        exists.variables.forEach((view, there) -> {
            if (there.equals(Constant.TRUE)) {
                uses.alwaysMade(view);
            }
        });
    }

    private ViewUses.Place place() {
        return new ViewUses.Place(collector.source, dataset);
    }

    public void create(DataFrame frame, List<WrittenName> names, boolean global) {
        evaluator.branches().alternatives(names, written -> {
            WrittenName name =
                    global ? WrittenName.parse(written.text().between("global_temp.", ""), written.at()) : written;
            collector.add(new TempView(name));
            Name view = name.name();
            declare(view, frame.lineage());
            for (RowLineage.Source source : frame.lineage().sources(evaluator.budget())) {
                if (source instanceof FactCollector.Entry entry) {
                    entry.feeds(List.of(view));
                } else if (source instanceof RowLineage.Foreign foreign) {
                    traits.merge(view.key(), RowLineage.of(foreign), RowLineage::and);
                }
            }
            return Constant.NONE;
        });
    }

    public void declare(Name view, RowLineage lineage) {
        traits.merge(view.key(), lineage.traitsOnly(), RowLineage::or);
        uses.made(view.key(), place());
        exists.variables.putIfAbsent(view.key(), Constant.FALSE);
        evaluator.branches().set(exists, view.key(), Constant.TRUE);
    }

    public void drop(Name view) {
        if (exists.variables.containsKey(view.key())) {
            evaluator.branches().set(exists, view.key(), Constant.FALSE);
        }
    }

    /** What a read gets from the view that it may mean. Reports it if the view is not always there to hide a table. */
    public RowLineage read(Read read) {
        Name name = read.name().name();
        if (read.via() == Read.Via.SPARK && name.size() == 1 && !exists.variables.containsKey(name.key())) {
            uses.read(read, place());
        }
        if (read.via() != Read.Via.SPARK || traits.isEmpty()) {
            return RowLineage.NONE;
        }
        if (name.size() == 1 && !Constant.TRUE.equals(exists.variables.getOrDefault(name.key(), Constant.TRUE))) {
            evaluator.gap(new Gap(
                    Gap.Kind.UNRESOLVED_NAME,
                    read.at(),
                    name.plain(),
                    "The Spark temporary view `" + name.plain() + "` may not exist here, and then this reads a table"
                            + " that migration changes. Always make the view, or write the table's full name."));
        }
        boolean mayBeView = read.name().isUnknown() || traits.keySet().stream().anyMatch(view -> view.contains("${"));
        return traits.getOrDefault(name.key(), mayBeView ? RowLineage.UNSURE : RowLineage.NONE);
    }

    public Set<String> ofEventLog() {
        Set<String> views = new HashSet<>(traits.keySet());
        views.removeIf(view -> !traits.getOrDefault(view, RowLineage.NONE).isEventLog());
        return views;
    }
}
