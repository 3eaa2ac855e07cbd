package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Bound;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.ClassObject;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Descriptor;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.Instance;
import dpm.analyzer.python.value.LocalModule;
import dpm.analyzer.python.value.NativeFunction;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import dpm.analyzer.python.value.VariableScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes attributes. */
public final class AttributeAccess {

    private final Interpreter run;

    public AttributeAccess(Interpreter run) {
        this.run = run;
    }

    public Value get(Value owner, String name, Expr site, Activation in) {
        if (owner instanceof Descriptor property && name.endsWith("ter")) {
            return (NativeFunction) call -> name.equals("setter")
                    ? new Descriptor(property.kind(), property.function(), call.value(0))
                    : property;
        } else if (owner instanceof Value.OneOf) {
            return Values.across(owner, choice -> get(choice, name, site, in));
        }
        Call call = new Call(in, site, List.of(), null, false);
        Value found = run.libraries.claim(library -> library.attribute(owner, name, call));
        if (found == null && !(owner instanceof External)) {
            found = ofSources(owner, name, call);
            found = found != null ? found : run.classes.computed(owner, name, call);
        }
        return found != null ? found : run.unmodelled.member(owner, name, call);
    }

    /** An attribute that the sources define, or null. */
    private @Nullable Value ofSources(Value owner, String name, Call site) {
        if (name.equals("__dict__")) {
            return run.reflection.attributes(owner, site);
        } else if (owner instanceof LocalModule module) {
            return run.imports.member(module, name, site);
        } else if (owner instanceof Closure function) {
            Value set = function.attributes.variables.get(name);
            return set == null && name.equals("__name__") ? site.text(function.namedAfter.function.name()) : set;
        } else if (owner instanceof NativeFunction.Wrapper wrapper) {
            return ofSources(wrapper.function(), name, site);
        }
        return run.classes.member(owner, name, site);
    }

    /** As {@code getattr} does. With an unknown name, it may be anything. */
    public Value byName(Value owner, Value names, @Nullable Value fallback, Call site) {
        run.choosesBy(names, site.site(), site.in());
        return Values.across(names, name -> {
            if (!(name instanceof Text text && text.isKnown())) {
                boolean reachesCode =
                        !(owner instanceof UnknownValue) && !run.libraries.any(library -> library.holdsOnlyData(owner));
                return reachesCode ? UnknownValue.from(List.of(name, UnknownValue.DYNAMIC)) : UnknownValue.from(owner);
            }
            boolean closed = owner instanceof LocalModule
                    || (owner instanceof Instance object && object.type.foreignBases.isEmpty());
            if (fallback != null && closed) {
                Value found = ofSources(owner, text.value, site);
                VariableScope own =
                        owner instanceof Instance object ? object.attributes : ((LocalModule) owner).globals;
                found = found != null ? found : run.classes.computed(owner, text.value, site);
                if (found == null) {
                    return own.open ? Values.either(fallback, UnknownValue.PLAIN) : fallback;
                }
                return own.mayLack.contains(text.value) ? Values.either(found, fallback) : found;
            }
            Value value = get(owner, text.value, site.site(), site.in());
            return fallback == null
                            || !(value instanceof UnknownValue
                                    || value instanceof External
                                    || (owner instanceof ClassObject type && type.members.mayLack.contains(text.value)))
                    ? value
                    : Values.either(value, fallback);
        });
    }

    public void set(Value owners, String name, Value value, Call site) {
        run.branches.alternatives(Values.choices(owners), owner -> {
            if (owner instanceof Instance object && object.type.find("__setattr__") != null) {
                return run.calls.method(object, "__setattr__", site.passing(List.of(site.text(name), value)));
            }
            store(owner, name, value, site);
            return value;
        });
    }

    /** Sets an attribute without asking the owner's {@code __setattr__}. */
    public void store(Value owner, String name, Value value, Call site) {
        if (name.equals("__dict__")
                || name.equals("__class__")
                || name.equals("__defaults__")
                || name.equals("__bases__")) {
            run.unfollowed(site.span(), name, "This replaces `" + name + "`, which a scan does not follow.");
        }
        if (owner instanceof Instance object) {
            Value shared = object.type.find(name);
            if (shared instanceof Descriptor property && property.setter() instanceof Closure setter) {
                run.calls.call(setter, site.passing(List.of(object, value)));
                return;
            } else if (shared instanceof Instance descriptor && descriptor.type.find("__set__") != null) {
                run.calls.method(descriptor, "__set__", site.passing(List.of(object, value)));
                return;
            } else if (shared != null && !(shared instanceof Descriptor)) {
                // Should the write not happen, the class's value still shows.
                object.attributes.variables.putIfAbsent(
                        name, Closure.isBehind(shared) ? new Bound(shared, List.of(site.argument(object))) : shared);
            }
            run.branches.set(object.attributes, name, value);
        } else if (owner instanceof ClassObject type) {
            Value inherited = type.find(name);
            if (inherited != null) {
                type.members.variables.putIfAbsent(name, inherited);
            }
            run.branches.set(type.members, name, value);
        } else if (owner instanceof LocalModule module) {
            run.branches.set(module.globals, name, value);
        } else if (owner instanceof Closure function) {
            run.branches.set(function.attributes, name, value);
        } else if (owner instanceof NativeFunction.Wrapper wrapper) {
            store(wrapper.function(), name, value, site);
        } else if (!run.libraries.any(library -> library.assigned(owner, name, value, site))) {
            String power = run.libraries.claim(library -> library.power(owner));
            if (power != null) {
                run.unfollowed(
                        site.span(),
                        power + "." + name,
                        "This replaces `" + name + "` of `" + power + "`, so what its calls do is not known.");
            }
            run.escaped.stored(name, value, site);
        }
    }
}
