package dpm.analyzer.python;

import dpm.analyzer.model.Gap;
import dpm.analyzer.python.Value.Bound;
import dpm.analyzer.python.Value.Descriptor;
import dpm.analyzer.python.Value.External;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Classes of the sources, and their objects. */
final class Classes {
    private static final Set<String> FOLLOWED = Libraries.words(
            "__init__ __post_init__ __call__ __getitem__ __setitem__ __getattr__ __enter__ __exit__ __init_subclass__");

    private final Interpreter run;

    Classes(Interpreter run) {
        this.run = run;
    }

    Value define(Stmt.ClassDef def, Activation in) {
        List<Value> bases = new ArrayList<>();
        List<Call.Argument> options = new ArrayList<>();
        for (Expr base : def.bases()) {
            if (base instanceof Expr.Keyword option) {
                Value value = run.expressions.evaluate(option.value(), in);
                options.add(new Call.Argument(option.name(), value, in.code, option.value(), false));
            } else {
                bases.add(run.expressions.evaluate(base, in));
            }
        }
        Scope outer = in.building != null && in.home.outer != null ? in.home.outer : in.scope;
        ClassObject type = new ClassObject(def.name(), bases, new Scope(outer, run.journal));
        run.budget.spend(type.order.size() * type.order.size() / 8);
        in.home.captured = true;
        Activation body = new Activation(in.module, in.code, type.members);
        body.building = type;
        run.statements.block(def.body(), body);
        if (type.isEnum()) {
            type.members.variables.replaceAll((name, value) -> enumerated(type, name, value, in));
        }
        if (!def.bases().isEmpty()) {
            announce(type, bases, new Call(in, def.bases().get(0), options, null, false));
        }
        return type;
    }

    /** Tells a new class's bases and metaclass of it, which is how frameworks register their tables. */
    private void announce(ClassObject type, List<Value> bases, Call options) {
        for (Value base : bases) {
            if (base instanceof ClassObject known) {
                known.subclasses.add(type);
                known.subclassesAreCertain &= run.journal.isCertainFor(known.members.born);
            }
        }
        Value hook = type.findFrom(1, "__init_subclass__");
        if (hook != null) {
            run.calls.call(hook, options.after(List.of(options.argument(type))));
        }
        Call.Argument metaclass = options.keyword("metaclass");
        if (metaclass != null
                && metaclass.value() instanceof ClassObject maker
                && (maker.find("__new__") != null || maker.find("__init__") != null)) {
            run.ledger.gap(
                    Gap.Kind.UNRESOLVED_NAME,
                    metaclass.span(),
                    maker.name,
                    "The metaclass `" + maker.name + "` runs code for this class that a scan does not follow."
                            + " Check by hand that it defines no dataset and reads no table.");
        }
    }

    private Value enumerated(ClassObject type, String name, Value value, Activation in) {
        if (name.startsWith("_") || value instanceof Closure || value instanceof Descriptor) {
            return value;
        }
        Instance member = new Instance(type, run.journal);
        member.attributes.variables.put("name", Text.computed(name, in.code, new Expr.Identifier(0, 0, name), null));
        member.attributes.variables.put("value", value);
        return member;
    }

    Value instantiate(ClassObject type, Call call) {
        if (type.isEnum()) {
            List<Value> members = run.containers.items(type).values.stream()
                    .filter(member -> !Boolean.FALSE.equals(Values.equal(
                            ((Instance) member).attributes.variables.getOrDefault("value", member), call.value(0))))
                    .toList();
            return Values.either(members);
        } else if (type.extendsForeign("TypedDict")) {
            return run.containers.fill(new Dict(run.journal), call);
        }
        Instance object = new Instance(type, run.journal);
        if (type.find("__init__") != null) {
            run.calls.method(object, "__init__", call);
        } else if (type.isRecord) {
            setFields(object, call);
        } else if (!type.foreignBases.isEmpty()) {
            run.calls.call(inherited(object, "__init__", call), call);
        }
        escapeSpecialMethods(object, call);
        return object;
    }

    /** Python calls these by itself, at places that the evaluation does not follow. */
    private void escapeSpecialMethods(Instance object, Call call) {
        for (ClassObject type : object.type.order) {
            type.members.variables.forEach((name, member) -> {
                if (member instanceof Closure method
                        && name.startsWith("__")
                        && name.endsWith("__")
                        && !FOLLOWED.contains(name)
                        && !Operations.follows(name)) {
                    run.foreign.escapeSpecial(new Bound(method, List.of(call.argument(object))), call);
                }
            });
        }
    }

    /** What iterating over an object of the sources gives. */
    Value iterate(Instance object) {
        if (!(object.type.find("__iter__") instanceof Closure method)) {
            return Unknown.DYNAMIC;
        }
        Activation in = new Activation(method.module, method.code, method.scope);
        return run.calls.method(object, "__iter__", new Call(in, method.function, List.of(), null, false));
    }

    private void setFields(Instance object, Call call) {
        List<String> fields = object.type.fields;
        for (int i = 0; i < fields.size(); i++) {
            Call.Argument given = call.find(i, fields.get(i));
            Value fallback = object.type.find(fields.get(i));
            if (given == null
                    && fallback instanceof Descriptor made
                    && made.kind().equals("default_factory")) {
                fallback = run.calls.call(made.function(), call.passing(List.of()));
            }
            Value value = given != null ? given.value() : fallback != null ? fallback : Unknown.PLAIN;
            object.attributes.variables.put(fields.get(i), value);
        }
        if (object.type.find("__post_init__") != null) {
            run.calls.method(object, "__post_init__", call.passing(List.of()));
        }
    }

    /** A member that the sources define for an object, a class or {@code super()}; else null. */
    @Nullable
    Value member(Value owner, String name, Call site) {
        Value self = owner instanceof Value.Super parent ? parent.self() : owner;
        ClassObject type = typeOf(self);
        if (type == null) {
            return null;
        }
        Value own = owner instanceof Instance object ? object.attributes.variables.get(name) : null;
        if (own != null) {
            return own;
        }
        int first = owner instanceof Value.Super parent ? type.order.indexOf(parent.after()) + 1 : 0;
        Value found = type.findFrom(first, name);
        if (found != null) {
            return Values.across(found, choice -> bind(choice, self, type, site));
        }
        return switch (name) {
            case "__class__" -> type;
            case "__name__" -> site.text(type.name);
            case "__subclasses__" -> (Value.Native) call -> run.list(type.subclasses, type.subclassesAreCertain);
            default -> null;
        };
    }

    private static @Nullable ClassObject typeOf(Value self) {
        return self instanceof Instance object ? object.type : self instanceof ClassObject type ? type : null;
    }

    private Value bind(Value member, Value self, ClassObject type, Call site) {
        if (member instanceof Descriptor descriptor) {
            return switch (descriptor.kind()) {
                case "classmethod" -> new Bound(descriptor.function(), List.of(site.argument(type)));
                case "property" ->
                    self instanceof Instance
                            ? run.calls.call(descriptor.function(), site.passing(List.of(self)))
                            : member;
                default -> descriptor.function();
            };
        }
        boolean isMethod = member instanceof Closure || member instanceof Datasets.Query;
        return isMethod && self instanceof Instance ? new Bound(member, List.of(site.argument(self))) : member;
    }

    /** A member that the sources do not define, which a base class from elsewhere may. */
    Value inherited(Value owner, String name, Call site) {
        Value self = owner instanceof Value.Super parent ? parent.self() : owner;
        ClassObject type = typeOf(self);
        if (type == null) {
            return Unknown.member(self, name);
        } else if (owner instanceof Instance && !name.startsWith("__") && type.find("__getattr__") != null) {
            return run.calls.method(owner, "__getattr__", site.passing(List.of(site.text(name))));
        } else if (name.equals("spark")) {
            return SparkObject.SESSION;
        }
        for (Value base : type.foreignBases) {
            if (base instanceof External external && Libraries.isUnreadable(external)) {
                return new Bound(new External(external.path() + "." + name), List.of(site.argument(self)));
            }
        }
        return Unknown.member(Unknown.PLAIN, name);
    }

    /** What {@code with} binds. */
    Value enter(Value resource, Expr site, Activation in) {
        if (resource instanceof Instance object && object.type.find("__enter__") != null) {
            Call call = new Call(in, site, List.of(), null, false);
            Value entered = run.calls.method(object, "__enter__", call);
            run.foreign.escape(run.attributes.get(object, "__exit__", site, in), call);
            return entered;
        }
        // A generator behind contextlib.contextmanager has already run, and its list holds what it yields.
        return resource instanceof Items yielded ? yielded.any() : resource;
    }
}
