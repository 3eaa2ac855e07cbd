package dpm.analyzer.python.spark;

import dpm.analyzer.model.Name;
import dpm.analyzer.model.Namespace;
import dpm.analyzer.model.fact.DatasetKind;
import dpm.analyzer.model.fact.Definition;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.syntax.ParsedFile;
import dpm.analyzer.python.value.Bound;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Condition;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.NativeFunction;
import dpm.analyzer.python.value.ObjectAges;
import dpm.analyzer.python.value.RowLineage;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the functions of datasets and flows after the file's top level, as a pipeline does. */
public final class DatasetFunctions {
    /** A dataset's function, with the expectations that decorators above or below it add. */
    public final class Query implements NativeFunction.Wrapper {
        private final Value function;
        public Column expectations = Column.PLAIN;

        private Query(Value function) {
            this.function = function;
        }

        @Override
        public Value function() {
            return function;
        }

        @Override
        public Value apply(Call call) {
            Value result = evaluator.call(function, call);
            mentions.bind(expectations, DataFrame.of(result));
            return result;
        }
    }

    private record Pending(
            Query query,
            List<FactCollector.Entry> definitions,
            List<Name> owners,
            Namespace use,
            Call site,
            Condition condition,
            ParsedFile source) {}

    private final Evaluator evaluator;
    private final FactCollector collector;
    private final ColumnMentions mentions;
    private final DltCalls dltCalls;
    private final Deque<Pending> pending = new ArrayDeque<>();

    private final TempViews views;
    private final boolean lastFirst;
    private final Set<Pending> repeated = new HashSet<>();
    private boolean changedState;

    /** A pipeline calls the functions in no known order, and more than once. Here the order is that of their definitions. With {@code lastFirst} it is the reverse, and those that change something then run again. */
    public DatasetFunctions(
            Evaluator evaluator,
            FactCollector collector,
            ColumnMentions mentions,
            TempViews views,
            DltCalls dltCalls,
            boolean lastFirst) {
        this.views = views;
        this.lastFirst = lastFirst;
        this.evaluator = evaluator;
        this.collector = collector;
        this.mentions = mentions;
        this.dltCalls = dltCalls;
    }

    public Query query(Value function) {
        return function instanceof Query query ? query : new Query(function);
    }

    /** The name that was given, or else the function's own. */
    public static Argument nameOf(@Nullable Argument given, Value function, Call call) {
        if (given != null && !Values.choices(given.value()).contains(Constant.NONE)) {
            return given;
        }
        Value plain = Bound.unbound(function instanceof Query query ? query.function : function);
        Argument own = call.argument(UnknownValue.from(plain));
        if (plain instanceof Closure closure) {
            Closure named = closure.namedAfter;
            Value assigned = closure.attributes.variables.get("__name__");
            // Callers may use the function's name too, so it is not one that a fix can change.
            Value name = assigned != null
                    ? assigned
                    : Text.computed(named.function.name(), named.code, named.function, null);
            own = new Argument(null, name, named.code, named.function, false);
        }
        return given == null ? own : given.holding(Values.either(given.value(), own.value()));
    }

    public void schedule(Query query, List<FactCollector.Entry> definitions, List<Name> owners, Call site) {
        evaluator.budget().spend(20);
        pending.add(new Pending(
                query,
                definitions,
                owners,
                collector.use,
                site,
                evaluator.branches().condition(),
                evaluator.entry()));
    }

    public void owning(List<Name> owners, Runnable action) {
        List<Name> outer = collector.owners;
        collector.owners = owners;
        try {
            action.run();
        } finally {
            collector.owners = outer;
        }
    }

    public void runPending() {
        while (!pending.isEmpty()) {
            Pending dataset = lastFirst ? pending.removeLast() : pending.removeFirst();
            Namespace outer = collector.use;
            collector.use = dataset.use();
            collector.source = dataset.source().path();
            dltCalls.started(dataset.site());
            Runnable query = () -> owning(dataset.owners(), () -> evaluate(dataset));
            ObjectAges.Watch watch = evaluator.branches().ages.watch(views.age());
            evaluator.inSource(
                    dataset.source(),
                    () -> views.inDataset(
                            List.of(dataset.site().span(), dataset.owners()),
                            () -> evaluator.guarded(
                                    dataset.site()::span,
                                    () -> evaluator.branches().under(dataset.condition(), query))));
            if (watch.end()) {
                changedState = true;
                if (lastFirst && repeated.add(dataset)) {
                    pending.addFirst(dataset);
                }
            }
            collector.use = outer;
        }
    }

    /** Whether a function has changed something that another, or its own next call, could see. */
    public boolean orderMayMatter() {
        return changedState;
    }

    private void evaluate(Pending dataset) {
        Value result = evaluator.call(dataset.query(), dataset.site().passing(List.of()));
        RowLineage lineage = null;
        for (Value choice : Values.choices(result)) {
            if (!choice.equals(Constant.NONE)) {
                RowLineage next = DataFrame.of(choice).lineage();
                lineage = lineage == null ? next : lineage.or(next);
            }
        }
        lineage = lineage == null ? RowLineage.UNSURE : lineage;
        for (RowLineage.Source source : lineage.sources(evaluator.budget())) {
            if (source instanceof FactCollector.Entry read) {
                read.feeds(dataset.owners());
            } else if (source instanceof RowLineage.Foreign foreign) {
                evaluator.reliesOn(foreign.code(), dataset.site().span());
            }
        }
        dltCalls.finished(dataset.site(), lineage.isBatch());
        DatasetKind kind = lineage.streams()
                ? DatasetKind.STREAMING_TABLE
                : lineage.isBatch() ? DatasetKind.MATERIALIZED_VIEW : DatasetKind.TABLE;
        for (FactCollector.Entry entry : dataset.definitions()) {
            Definition known = (Definition) entry.fact();
            if (known.kind() == DatasetKind.TABLE && dataset.site().keyword("replace_where") == null) {
                entry.replace(new Definition(known.name(), kind, known.isPrivate(), known.syntax(), known.use()));
            }
        }
    }
}
