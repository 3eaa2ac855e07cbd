package dpm.analyzer.python.eval;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.Handover;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Bound;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.ClassObject;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.External.Standing;
import dpm.analyzer.python.value.Instance;
import dpm.analyzer.python.value.Interpolation;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.LocalModule;
import dpm.analyzer.python.value.RowLineage;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.UnknownValue.Nature;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What happens to a module, name, member, method or call that neither the sources nor any library define. The libraries may still guess at it. Whatever is handed to such code may be used. */
public final class UnmodelledCode {

    private static final int LONGEST_PATH = 300;

    /** By their names, these functions leave their arguments as they are. */
    private static final Pattern ONLY_LOOKS = Pattern.compile(
            "(?i)(?:^|_)(?:log|print|debug|info|warn|warning|error|audit|announce|notify|send|emit|track|report|display|show|assert)(?:_|$)");

    /** Bases that call no method that a subclass adds. */
    private static final Pattern INERT_BASE =
            Pattern.compile("(?:builtins|abc|typing|enum|collections|pydantic\\w*)\\..*");

    private final Interpreter run;

    /** Saves putting the same path together at every call of a function such as {@code F.col}. */
    private final IdentityHashMap<External, Map<String, External>> members = new IdentityHashMap<>();

    /** The expression of the running statement, if its value is thrown away. */
    @Nullable
    public Expr discarded;

    public UnmodelledCode(Interpreter run) {
        this.run = run;
    }

    public Value module(String name, Call site) {
        External module = external(name);
        if (module.standing() == Standing.UNLISTED) {
            run.missing.imported(name, site.span());
        }
        return module;
    }

    /** A name that nothing binds, and that an {@code import *} may have. */
    public Value global(String name, LocalModule in) {
        if (!run.libraries.lists(name)) {
            boolean runsNotebooks = in.file != null && in.file.runsNotebooks();
            for (String star : in.stars) {
                External module = external(star);
                if (!run.libraries.any(library -> library.listsExports(star))
                        && (module.isOpaque() || !runsNotebooks)) {
                    return inside(module, name);
                }
            }
        }
        return external(name);
    }

    public Value member(Value owner, String name, Call site) {
        return guessed(owner, name, unclaimed(owner, name, site));
    }

    private Value guessed(Value owner, String name, Value unclaimed) {
        Value guess = run.libraries.claim(library -> library.guessMember(owner, name, unclaimed));
        return guess != null ? guess : unclaimed;
    }

    private Value unclaimed(Value owner, String name, Call site) {
        if (owner instanceof External external) {
            return external.path().length() > LONGEST_PATH ? UnknownValue.from(external) : inside(external, name);
        } else if (owner instanceof LocalModule module) {
            String path = module.file == null ? module.folder : module.file.path();
            return external(path.replaceFirst("(/__init__)?\\.py$", "") + "/" + name);
        }
        Value self = owner instanceof ClassObject.Super parent ? parent.self() : owner;
        ClassObject type = SourceClasses.typeOf(self);
        if (type == null) {
            return UnknownValue.member(self, name);
        }
        for (Value base : type.foreignBases) {
            if (base instanceof External external && external.isOpaque()) {
                return new Bound(inside(external, name), List.of(site.argument(self)));
            }
        }
        if (self instanceof Instance object && !type.foreignBases.isEmpty() && !name.equals("__init__")) {
            // What it inherits may call any of its methods, as start() of a thread does.
            escapeMethods(object, site);
        }
        if (!type.foreignBases.isEmpty() && self instanceof ClassObject) {
            run.escaped.lose(self);
        }
        return UnknownValue.member(UnknownValue.PLAIN, name);
    }

    /** Whether it extends a library's class, as a handler or listener does, whose methods the library calls. */
    private static boolean hasHooks(ClassObject type) {
        return type.foreignBases.stream()
                .anyMatch(base -> base instanceof External external
                        && !INERT_BASE.matcher(external.path()).matches());
    }

    private void escapeMethods(Instance object, Call site) {
        object.type.order.forEach(type -> type.members.variables.forEach((name, member) -> {
            if (member instanceof Closure && (!name.startsWith("__") || name.equals("__call__"))) {
                run.escaped.add(new Bound(member, List.of(site.argument(object))), site);
            }
        }));
    }

    private External inside(External owner, String name) {
        return members.computeIfAbsent(owner, key -> new HashMap<>()).computeIfAbsent(name, key -> {
            String path = owner.path() + "." + name;
            return new External(path, name, run.libraries.standing(path));
        });
    }

    public External external(String path) {
        return new External(path, run.libraries.standing(path));
    }

    public Value method(Value receiver, String name, Call call) {
        Value guess = run.libraries.claim(library -> library.guessMethod(receiver, name, call));
        return guess != null ? guess : call(UnknownValue.member(receiver, name), call);
    }

    public Value call(Value callee, Call call) {
        Value guess = run.libraries.claim(library -> library.guessCall(callee, call));
        if (guess != null) {
            return guess;
        }
        External external = callee instanceof External known ? known : null;
        boolean unreadable = external != null
                ? external.isUnreadable()
                : callee.heldLineage().isForeign();
        if (external != null && unreadable) {
            run.missing.relied(external, call.calleeName(), call.span());
        } else if (callee instanceof UnknownValue unknown && unknown.dynamic) {
            String name = call.calleeName();
            run.gap(new Gap(
                            Gap.Kind.UNRESOLVED_NAME,
                            call.span(),
                            name,
                            "Which function `" + name
                                    + "` is cannot be worked out, so what it reads or defines is not known.")
                    .settledBy(Gap.Action.TRACE));
        } else if (external == null && !unreadable) {
            reportHandover(call);
        }
        if (unreadable && callee.heldLineage().isForeign() && powerGiven(call) != null) {
            run.setting.facts().accept(new Handover(call.span()));
        }
        if (call.decorating()) {
            Value function = call.value(call.arguments().size() - 1);
            run.escaped.add(function, call);
            if (function instanceof ClassObject type) {
                type.fieldsAreManaged = true;
            } else if (call.in().building != null) {
                call.in().building.hasForeignDecorators = true;
            }
            return function;
        }
        boolean opaque = unreadable || (external != null && external.isOpaque());
        List<Value> origins = new ArrayList<>(List.of(external == null ? callee : madeBy(external)));
        if (callee instanceof UnknownValue unknown) {
            origins.addAll(run.escaped.callStored(unknown.member, call));
            origins.addAll(unknown.nature == Nature.ANYTHING ? run.escaped.callLost(unknown.member, call) : List.of());
        }
        boolean keeps = UnknownValue.natureOf(origins.get(0)) == Nature.ANYTHING;
        for (Value argument : call.values()) {
            origins.add(argument);
            hand(argument, opaque, keeps, call, origins);
        }
        if (opaque
                && external != null
                && call.site() == discarded
                && !ONLY_LOOKS.matcher(external.last()).find()) {
            call.values().forEach(argument -> mayChange(argument, call.calleeName()));
        }
        UnknownValue result = UnknownValue.from(origins);
        return result.dynamic ? result.resolved() : result;
    }

    private static UnknownValue madeBy(External function) {
        return switch (function.standing()) {
            case DATA -> UnknownValue.PLAIN.being(Nature.DATA);
            case GUARDED -> UnknownValue.from(RowLineage.UNSURE);
            default -> UnknownValue.from(function.lineage());
        };
    }

    /** Reports a call that gives an unknown object the means to read tables or define datasets. */
    private void reportHandover(Call call) {
        String power = powerGiven(call);
        if (power != null) {
            String name = call.calleeName();
            run.gap(new Gap(
                            Gap.Kind.MISSING_SOURCE,
                            call.span(),
                            name,
                            "`" + name + "` receives `" + power + "`, and its code cannot be found, so the"
                                    + " datasets that it defines and the tables that it reads are not known.")
                    .settledBy(Gap.Action.TRACE));
        }
    }

    private @Nullable String powerGiven(Call call) {
        for (Value argument : call.values()) {
            for (Value held : Values.contents(argument, run.budget)) {
                String power = run.libraries.claim(library -> library.power(held));
                if (power != null) {
                    return power;
                }
            }
        }
        return null;
    }

    private void hand(Value argument, boolean unreadable, boolean keeps, Call call, List<Value> results) {
        for (Value held : Values.contents(argument, run.budget)) {
            if (keeps) {
                run.escaped.lose(held);
            }
            if (Closure.isBehind(held) || (!unreadable && isOtherCallable(held))) {
                run.branches.maybe(() -> results.add(run.calls.call(held, call.passingAnything())));
            } else if (held instanceof Instance object && (unreadable || hasHooks(object.type))) {
                escapeMethods(object, call);
            } else if (held.isRows()) {
                results.add(held);
            } else if (unreadable && held instanceof Items items && items.values.isEmpty() && held.equals(argument)) {
                // An empty collection is handed over to be filled.
                items.exact = false;
                items.add(UnknownValue.PLAIN, run.branches);
            } else if (unreadable && held instanceof Dict dict && dict.size() == 0 && held.equals(argument)) {
                dict.putAll(UnknownValue.PLAIN, run.branches);
            }
        }
    }

    /** Unreadable code that is called only for its effect may well change the collections that it is given. */
    private void mayChange(Value argument, String callee) {
        UnknownValue changed = UnknownValue.because(new Doubt(
                false,
                "`" + callee + "` may change it, and its code is not among the scanned sources. "
                        + Interpolation.TRACE));
        if (argument instanceof Dict dict) {
            dict.putAll(changed, run.branches);
        } else if (argument instanceof Items items && items.shape != Expr.Shape.TUPLE) {
            items.exact = false;
            items.add(changed, run.branches);
        }
    }

    /** Something other than a function of the sources that reads or defines when it is called. */
    private boolean isOtherCallable(Value value) {
        Value function = Bound.unbound(value);
        return run.libraries.any(library -> library.hasEffects(function))
                || (function instanceof UnknownValue method && method.receiver instanceof Value.Holder)
                || (function instanceof Instance object && object.type.find("__call__") != null);
    }

    /** What a pool of threads can be asked to run. */
    public boolean isTask(Value value) {
        return Closure.isBehind(value) || isOtherCallable(value) || Bound.unbound(value) instanceof ClassObject;
    }
}
