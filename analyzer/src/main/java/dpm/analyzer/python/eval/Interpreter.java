package dpm.analyzer.python.eval;

import dpm.analyzer.model.Span;
import dpm.analyzer.model.fact.DateChoice;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.python.syntax.ParsedFile;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.BranchState;
import dpm.analyzer.python.value.EvaluationLimits;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.StepBudget;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.source.Sources;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One evaluation of some sources of a pipeline: its state, and the parts of the evaluator, which call one another through it. */
public final class Interpreter {
    /**
     * What the evaluation depends on.
     *
     * @param files gives an imported file
     * @param facts takes what the evaluation finds
     */
    public record Setting(
            Sources sources,
            Function<String, ParsedFile> files,
            Environment environment,
            BranchState branches,
            Consumer<Fact> facts) {}

    public final Setting setting;
    /** The source whose code, or whose dataset's function, is running. */
    public ParsedFile entry;

    public final LibraryChain libraries;
    public final BranchState branches;
    /** The stretches of string literals in which code has found something, and which an edit would hide from it. */
    public final Set<Span> matched = new HashSet<>();

    public final StepBudget budget = new StepBudget();

    public final ExpressionEvaluator expressions = new ExpressionEvaluator(this);
    public final StatementRunner statements = new StatementRunner(this);
    public final Loops loops = new Loops(this);
    public final Generators generators = new Generators(this);
    public final Records records = new Records(this);
    public final Assignments assignments = new Assignments(this);
    public final BinaryOperators operations = new BinaryOperators(this);
    public final StringExpressions strings = new StringExpressions(this);
    public final ItemAccess containers = new ItemAccess(this);
    public final AttributeAccess attributes = new AttributeAccess(this);
    public final SourceClasses classes = new SourceClasses(this);
    public final Reflection reflection = new Reflection(this);
    public final SourceFunctions functions = new SourceFunctions(this);
    public final CallDispatcher calls = new CallDispatcher(this);
    public final SearchPath path = new SearchPath(this);
    public final ModuleLoader imports = new ModuleLoader(this);
    public final UnmodelledCode unmodelled = new UnmodelledCode(this);
    public final MissingCode missing = new MissingCode(this);
    public final EscapedFunctions escaped = new EscapedFunctions(this);

    public final List<ParsedFile> sources;

    public Interpreter(List<ParsedFile> sources, Setting setting) {
        this.sources = sources;
        this.entry = sources.get(0);
        this.setting = setting;
        this.branches = setting.branches();
        this.libraries = new LibraryChain(setting.environment().trustedModules());
    }

    /** Runs the top level of each source in turn, and then whatever they put off. */
    public void run() {
        for (ParsedFile source : sources) {
            entry = source;
            libraries.tell(Library::sourceBegins);
            imports.runEntry();
            libraries.tell(Library::sourceEnds);
        }
        settle();
    }

    /** Runs each function of these files that nothing calls, inside {@code trial}, which decides what to keep of it. */
    public void runUncalled(Set<String> files, Consumer<Runnable> trial) {
        new UncalledFunctions(this, files, function -> {
                    // Once long searches have found nothing, the remaining functions get little time.
                    boolean inVain =
                            budget.spent() > EvaluationLimits.STEPS_OF_A_SEARCH && !libraries.any(Library::hasDefined);
                    trial.accept(() -> budget.within(
                            inVain ? EvaluationLimits.STEPS_OF_A_TRIAL : EvaluationLimits.STEPS_OF_A_SEARCH, function));
                })
                .runAll();
    }

    /** The same for functions that define no dataset, which get little time. */
    public void skimUncalled(Set<String> files, Consumer<Runnable> trial) {
        branches.hurried = true;
        runUncalled(files, function -> budget.within(EvaluationLimits.STEPS_OF_A_TRIAL, () -> trial.accept(function)));
        branches.hurried = false;
    }

    /** The files that ran, beginning with the one under evaluation. */
    public List<ParsedFile> files() {
        return imports.files();
    }

    /** Whether a file's import of a listed module finds one among the sources instead. */
    public boolean isHidden(String module, ParsedFile importer) {
        return path.isHidden(module, importer);
    }

    /** Runs whatever was put off. */
    public void settle() {
        do {
            libraries.tell(Library::runPending);
        } while (runLeftOvers());
        libraries.tell(Library::settled);
        missing.flush();
    }

    private boolean runLeftOvers() {
        boolean[] any = {false};
        boolean isPipeline = setting.environment().listed() || libraries.any(Library::hasDefined);
        // What a module hands over is looked at with that module, and not again for each script that imports it.
        Runnable all = () -> any[0] = escaped.runPending(site -> isPipeline
                        || sources.stream().anyMatch(source -> source.cells().contains(site.code())))
                || generators.runPending();
        if (isPipeline) {
            all.run();
        } else {
            budget.within(EvaluationLimits.STEPS_OF_A_SEARCH, all);
        }
        return any[0];
    }

    /** Runs a top-level statement or a function, and turns a limit that it passes into a gap. */
    public void guarded(Supplier<Span> at, Runnable action) {
        if (budget.isSpent()) {
            return;
        }
        int regions = branches.depth();
        int watches = branches.ages.watchCount();
        int depth = budget.depth();
        try {
            action.run();
        } catch (StepBudget.Exhausted e) {
            branches.ages.endWatches(watches);
            branches.endMaybe(regions);
            budget.recover(depth);
            String rest = budget.isSpent() ? "it and the code after it do" : "it does";
            gap(new Gap(
                            Gap.Kind.UNRESOLVED_NAME,
                            at.get(),
                            "evaluation limit",
                            "This code passes " + e.limit + ", so what " + rest + " is not known.")
                    .settledBy(Gap.Action.TRACE));
        }
    }

    /** The truth of a test, or null if the code has to go both ways. */
    public @Nullable Boolean decide(Value test, Expr at, Activation in) {
        Boolean truth = branches.decide(test);
        if (truth == null && test.hasDatedTruth()) {
            choosesByDate(at, in);
        }
        return truth;
    }

    /** Notes that a lookup rests on this value. */
    public void choosesBy(Value value, Expr at, Activation in) {
        if (value.isDated()) {
            choosesByDate(at, in);
        }
    }

    void choosesByDate(Expr at, Activation in) {
        setting.facts().accept(new DateChoice(in.code.span(at)));
    }

    public void gap(Gap gap) {
        setting.facts().accept(gap);
    }

    /** Reports code whose effect only a run shows. */
    public void unfollowed(Span at, String subject, String message) {
        gap(new Gap(Gap.Kind.UNRESOLVED_NAME, at, subject, message).settledBy(Gap.Action.TRACE));
    }

    public Items list(List<Value> values, boolean exact) {
        budget.spend(values.size());
        return new Items(Expr.Shape.LIST, values, exact, branches);
    }

    public Items tuple(List<Value> values) {
        return new Items(Expr.Shape.TUPLE, values, true, branches);
    }
}
