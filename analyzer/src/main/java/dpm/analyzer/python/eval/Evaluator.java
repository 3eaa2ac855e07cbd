package dpm.analyzer.python.eval;

import dpm.analyzer.model.Span;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.python.syntax.ParsedFile;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.BranchState;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.ClassObject;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.External.Standing;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.LocalModule;
import dpm.analyzer.python.value.StepBudget;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a {@link Library} may ask of the evaluation. */
public final class Evaluator {
    private final Interpreter run;

    public Evaluator(Interpreter run) {
        this.run = run;
    }

    public Value evaluate(Expr expression, Activation in) {
        return run.expressions.evaluate(expression, in);
    }

    public Value call(Value callee, Call call) {
        return run.calls.call(callee, call);
    }

    public Value method(Value receiver, String name, Call call) {
        return run.calls.method(receiver, name, call);
    }

    /** Treats a call as one of code that has no model. */
    public Value callUnmodelled(Value callee, Call call) {
        return run.unmodelled.call(callee, call);
    }

    /** Notes a function that is kept, and may be called at any time. */
    public void escape(Value function, Call site) {
        run.escaped.add(function, site);
    }

    /** Whether calling the value may read or define something. */
    public boolean isTask(Value value) {
        return run.unmodelled.isTask(value);
    }

    /** The call with the entries of a dictionary as its only arguments. */
    public Call spreading(Value mapping, Call call) {
        return run.calls.spreading(mapping, call);
    }

    /** As {@code getattr} does. */
    public Value getAttribute(Value owner, Value name, @Nullable Value fallback, Call site) {
        return run.attributes.byName(owner, name, fallback, site);
    }

    /** As {@code setattr} does. */
    public Value setAttribute(Value owner, Value name, Value value, Call site) {
        return run.reflection.set(owner, name, value, site);
    }

    /** As {@code object.__setattr__} does. */
    public Value storeAttribute(Value owner, Value name, Value value, Call site) {
        return run.reflection.store(owner, name, value, site);
    }

    /** As {@code object.__new__} does. */
    public Value blank(Value type) {
        return run.classes.blank(type);
    }

    /** As {@code @dataclass} does. */
    public void makeRecord(ClassObject type, boolean keywordsOnly) {
        run.records.make(type, keywordsOnly);
    }

    /** A value after a field's conversion and format. */
    public Value shown(Value value, char conversion, String spec, Call site) {
        return run.strings.shown(value, conversion, spec, site);
    }

    /** As {@code vars} does. */
    public Value attributes(Value owner, Call site) {
        return run.reflection.attributes(owner, site);
    }

    public Value getItem(Value owner, Value index, Call site) {
        return run.containers.index(owner, index, site);
    }

    public Value setItem(Value owner, Value index, Value value, Call site) {
        return run.containers.store(owner, index, value, site);
    }

    /** What iterating gives, for a caller that minds {@link Items#shuffled}. A list or set is returned itself. */
    public Items members(Value value) {
        return run.containers.members(value);
    }

    /** Does something for each value that iterating gives, as surely as it is given. */
    public void each(Value iterable, Consumer<Value> round) {
        run.loops.each(iterable, round);
    }

    /** An iterator whose code runs when its values are asked for. */
    public Generator lazily(Call site, Consumer<Consumer<Value>> code) {
        return run.generators.make(site, run.branches.ages.tick(), code);
    }

    /** What a generator can still give. */
    public Items runAhead(Generator generator) {
        return run.generators.runAhead(generator);
    }

    /** The call with a list in place of each generator, for a function that may take only some of the values. */
    public Call listed(Call call) {
        return run.generators.listed(call, false);
    }

    /** What iterating over the value gives. It is exact only if the order is known. */
    public Items iterate(Value value) {
        return run.containers.items(value);
    }

    public Items list(List<Value> values, boolean exact) {
        return run.list(values, exact);
    }

    public Items tuple(List<Value> values) {
        return run.tuple(values);
    }

    /** As {@code dict(...)} does. */
    public Dict dict(Call call) {
        return run.containers.dict(call);
    }

    /** The module of this dotted name, which runs if it is among the sources. */
    public Value importModule(String name, Call site) {
        return run.imports.resolve(name, site);
    }

    /** The same, but null for a module that is neither among the sources nor listed or trusted. */
    public @Nullable Value importKnown(String name, Call site) {
        Value local = run.imports.local(name, site);
        return local != null || external(name).standing() == Standing.UNLISTED ? local : importModule(name, site);
    }

    public void reload(LocalModule module) {
        run.imports.reload(module);
    }

    /** Notes that code has found something in this stretch of a string. */
    public void matched(Text text, int from, int to) {
        run.strings.matched(text, from, to);
    }

    public SearchPath searchPath() {
        return run.path;
    }

    /** Runs something that this source has put off. */
    public void inSource(ParsedFile source, Runnable action) {
        ParsedFile outer = run.entry;
        run.entry = source;
        action.run();
        run.entry = outer;
    }

    /** The source that is running. */
    public ParsedFile entry() {
        return run.entry;
    }

    public void gap(Gap gap) {
        run.gap(gap);
    }

    /** Reports code whose effect only a run shows. */
    public void unfollowed(Span at, String subject, String message) {
        run.unfollowed(at, subject, message);
    }

    /** Reports code that cannot be read and supplies rows, unless it has been reported. */
    public void reliesOn(External code, Span at) {
        run.missing.relied(code, code.path(), at);
    }

    /** The module or member at a dotted path outside the sources. */
    public External external(String path) {
        return run.unmodelled.external(path);
    }

    /** As the operator does, where no code spells it out. */
    public Value operate(String operator, Value left, Value right, Call call) {
        Expr site = call.site();
        Expr operand = new Expr.Starred(site.start(), site.end(), site, false);
        return run.operations.apply(
                new Expr.Binary(site.start(), site.end(), operator, operand, operand), left, right, call.in());
    }

    /** Runs code that was put off, and turns a limit that it passes into a gap. */
    public void guarded(Supplier<Span> at, Runnable action) {
        run.guarded(at, action);
    }

    /** The truth of a test that this call makes, or null if the code has to go both ways. */
    public @Nullable Boolean decide(Value test, Call site) {
        return run.decide(test, site.site(), site.in());
    }

    /** Notes that which items this call gives rests on the present date or time. */
    public void choosesByDate(Call site) {
        run.choosesByDate(site.site(), site.in());
    }

    public BranchState branches() {
        return run.branches;
    }

    public StepBudget budget() {
        return run.budget;
    }
}
