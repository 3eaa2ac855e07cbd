package dpm.analyzer.python;

import dpm.analyzer.model.Gap;
import dpm.analyzer.model.Span;
import dpm.analyzer.source.Sources;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** One evaluation of one file: its state, and the parts of the evaluator, which call one another through it. */
final class Interpreter {
    /**
     * What the evaluation depends on.
     *
     * @param forms gives the form of an imported file
     */
    record Setting(
            Sources sources,
            Function<String, Form> forms,
            Map<String, String> configuration,
            List<String> importRoots,
            boolean listed) {}

    final Setting setting;
    final Form entry;
    final Journal journal = new Journal();
    final Budget budget = new Budget();
    final Ledger ledger = new Ledger();
    final DltCalls dltCalls = new DltCalls();

    final Expressions expressions = new Expressions(this);
    final Statements statements = new Statements(this);
    final Loops loops = new Loops(this);
    final Assignments assignments = new Assignments(this);
    final Operations operations = new Operations(this);
    final Strings strings = new Strings(this);
    final Formatting formatting = new Formatting(this);
    final StringMethods stringMethods = new StringMethods(this);
    final Containers containers = new Containers(this);
    final Attributes attributes = new Attributes(this);
    final Classes classes = new Classes(this);
    final Reflection reflection = new Reflection(this);
    final Functions functions = new Functions(this);
    final Calls calls = new Calls(this);
    final Imports imports = new Imports(this);
    final Builtins builtins = new Builtins(this);
    final StandardLibrary library = new StandardLibrary(this);
    final DataFiles files = new DataFiles(this);
    final ForeignCalls foreign = new ForeignCalls(this);
    final Configuration configuration = new Configuration(this);
    final Session session = new Session(this);
    final TempViews views = new TempViews(this);
    final DataFrames frames = new DataFrames(this);
    final Columns columns = new Columns(this);
    final PipelineApi pipelines = new PipelineApi(this);
    final Datasets datasets = new Datasets(this);

    Interpreter(Form entry, Setting setting) {
        this.entry = entry;
        this.setting = setting;
    }

    /** Runs the file as a pipeline does: its top level first, then the functions of its datasets. */
    void run() {
        imports.runEntry();
        settle();
    }

    /** Runs whatever was put off. */
    void settle() {
        do {
            datasets.runPending();
        } while (foreign.runPending());
        columns.flush();
    }

    /** Runs a top-level statement or a function, and turns a limit that it passes into a gap. */
    void guarded(Supplier<Span> at, Runnable action) {
        if (budget.isSpent()) {
            return;
        }
        int regions = journal.depth();
        int depth = budget.depth;
        try {
            action.run();
        } catch (Budget.Exhausted e) {
            journal.endMaybe(regions);
            budget.depth = depth;
            budget.recover();
            String rest = budget.isSpent() ? "it and the code after it do" : "it does";
            ledger.gap(
                    Gap.Kind.UNRESOLVED_NAME,
                    at.get(),
                    "evaluation limit",
                    "This code passes " + e.limit + ", so what " + rest
                            + " is not known. Shorten its loops or recursion, or check its reads by hand.");
        }
    }

    Items list(List<Value> values, boolean exact) {
        budget.spend(values.size());
        return new Items(Expr.Shape.LIST, values, exact, journal);
    }

    Items tuple(List<Value> values) {
        return new Items(Expr.Shape.TUPLE, values, true, journal);
    }
}
