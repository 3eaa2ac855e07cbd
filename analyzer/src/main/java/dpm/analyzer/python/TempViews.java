package dpm.analyzer.python;

import dpm.analyzer.model.Gap;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.Read;
import dpm.analyzer.model.TempView;
import dpm.analyzer.model.WrittenName;
import dpm.analyzer.python.Call.Argument;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Spark temporary views that the running code has made, by their names in lower case. */
final class TempViews {
    private final Interpreter run;

    /** Whether each streams or is the event log. */
    private final Map<String, Lineage> traits = new HashMap<>();

    /** Whether each exists. As variables, so that a view made in one branch only is both there and not. */
    private final Scope exists;

    TempViews(Interpreter run) {
        this.run = run;
        this.exists = new Scope(null, run.journal);
    }

    void create(DataFrame frame, @Nullable Argument argument, boolean global) {
        for (WrittenName written : names(argument)) {
            WrittenName name =
                    global ? WrittenName.parse(written.text().between("global_temp.", ""), written.at()) : written;
            run.ledger.add(new TempView(name));
            Name view = name.name();
            declare(view, frame.lineage());
            for (Lineage.Source source : frame.lineage().sources(run.budget)) {
                if (source instanceof Ledger.Entry entry) {
                    entry.feeds(List.of(view));
                } else if (source instanceof Lineage.Foreign foreign) {
                    traits.merge(view.key(), Lineage.of(foreign), Lineage::and);
                }
            }
        }
    }

    void declare(Name view, Lineage lineage) {
        traits.merge(view.key(), lineage.traitsOnly(), Lineage::or);
        exists.variables.putIfAbsent(view.key(), Constant.FALSE);
        run.journal.set(exists, view.key(), Constant.TRUE);
    }

    void drop(@Nullable Argument argument) {
        names(argument).forEach(name -> drop(name.name()));
    }

    void drop(Name view) {
        if (exists.variables.containsKey(view.key())) {
            run.journal.set(exists, view.key(), Constant.FALSE);
        }
    }

    /** What a read gets from the view that it may mean. Reports it if the view is not always there to hide a table. */
    Lineage read(Read read) {
        if (read.via() != Read.Via.SPARK || traits.isEmpty()) {
            return Lineage.NONE;
        }
        Name name = read.name().name();
        if (name.size() == 1 && !Constant.TRUE.equals(exists.variables.getOrDefault(name.key(), Constant.TRUE))) {
            run.ledger.gap(
                    Gap.Kind.UNRESOLVED_NAME,
                    read.at(),
                    name.plain(),
                    "The Spark temporary view `" + name.plain() + "` may not exist here, and then this reads a table"
                            + " that migration changes. Always make the view, or write the table's full name.");
        }
        boolean mayBeView = read.name().isUnknown() || traits.keySet().stream().anyMatch(view -> view.contains("${"));
        return traits.getOrDefault(name.key(), mayBeView ? Lineage.UNSURE : Lineage.NONE);
    }

    Set<String> ofEventLog() {
        Set<String> views = new HashSet<>(traits.keySet());
        views.removeIf(view -> !traits.getOrDefault(view, Lineage.NONE).isEventLog());
        return views;
    }

    private List<WrittenName> names(@Nullable Argument argument) {
        return argument == null ? List.of() : run.strings.names(argument);
    }
}
