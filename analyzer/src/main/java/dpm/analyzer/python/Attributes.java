package dpm.analyzer.python;

import dpm.analyzer.python.Value.External;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes attributes. */
final class Attributes {
    private static final int LONGEST_PATH = 300;

    private final Interpreter run;

    /** Saves putting the same path together at every call of a function such as {@code F.col}. */
    private final IdentityHashMap<External, Map<String, External>> members = new IdentityHashMap<>();

    Attributes(Interpreter run) {
        this.run = run;
    }

    Value get(Value owner, String name, Expr site, Activation in) {
        if (owner instanceof External external) {
            return ofExternal(external, name);
        } else if (owner instanceof SparkObject spark) {
            return spark.attribute(name);
        } else if (owner instanceof DataFrame frame) {
            return DataFrames.attribute(frame, name);
        } else if (owner instanceof Column column) {
            return column.field(name);
        } else if (owner instanceof Value.Descriptor property && name.endsWith("ter")) {
            return (Value.Native) call -> name.equals("setter")
                    ? new Value.Descriptor(property.kind(), property.function(), call.value(0))
                    : property;
        } else if (owner instanceof Value.OneOf) {
            return Values.across(owner, choice -> get(choice, name, site, in));
        }
        Call call = new Call(in, site, List.of(), null, false);
        Value found = ofSources(owner, name, call);
        if (found != null) {
            return found;
        } else if (owner instanceof Instance || owner instanceof Value.Super || owner instanceof ClassObject) {
            return run.classes.inherited(owner, name, call);
        } else if (owner instanceof LocalModule module) {
            return run.imports.missing(module, name);
        } else if (owner instanceof Value.FilePath file) {
            return run.files.attribute(file, name, call);
        } else if (owner instanceof Unknown || owner.equals(Constant.NONE)) {
            SparkObject part = SparkObject.suggestedBy(name);
            return part != null ? part : Unknown.member(owner, name);
        }
        return Unknown.member(owner, name);
    }

    private Value ofExternal(External external, String name) {
        String path = external.path();
        if (name.equals("spark") && (path.equals("databricks.sdk.runtime") || !Libraries.isWellKnown(path))) {
            return SparkObject.SESSION;
        } else if ((name.equals("read") || name.equals("readStream"))
                && !Libraries.isWellKnown(path)
                && !external.last().equals("dlt")) {
            return SparkObject.SESSION.attribute(name);
        } else if (path.length() > LONGEST_PATH) {
            return Unknown.from(external);
        }
        return members.computeIfAbsent(external, owner -> new HashMap<>())
                .computeIfAbsent(name, key -> new External(path + "." + name, name, external.presumed()));
    }

    /** An attribute that the sources define, or null. */
    @Nullable
    Value ofSources(Value owner, String name, Call site) {
        if (name.equals("__dict__")) {
            return run.reflection.attributes(owner, site);
        } else if (owner instanceof LocalModule module) {
            return run.imports.member(module, name, site);
        } else if (owner instanceof Closure function) {
            Value set = function.attributes.variables.get(name);
            return set == null && name.equals("__name__") ? site.text(function.namedAfter.function.name()) : set;
        } else if (owner instanceof Datasets.Query query) {
            return ofSources(query.function, name, site);
        }
        return run.classes.member(owner, name, site);
    }

    /** As {@code getattr} does. With an unknown name, it may be anything. */
    Value byName(Value owner, Value names, @Nullable Value fallback, Call site) {
        return Values.across(names, name -> {
            if (!(name instanceof Text text && text.isKnown())) {
                boolean reachesCode =
                        !(owner instanceof DataFrame || owner instanceof Column || owner instanceof Unknown)
                                && !(owner instanceof External external
                                        && external.path().startsWith("pyspark.sql."));
                return reachesCode ? Unknown.from(List.of(name, Unknown.DYNAMIC)) : Unknown.from(owner);
            }
            boolean closed = owner instanceof LocalModule
                    || (owner instanceof Instance object && object.type.foreignBases.isEmpty());
            if (fallback != null && closed) {
                Value found = ofSources(owner, text.value, site);
                return found == null ? fallback : found;
            }
            Value value = get(owner, text.value, site.site(), site.in());
            return fallback == null || !(value instanceof Unknown) ? value : Values.either(value, fallback);
        });
    }

    void set(Value owners, String name, Value value, Call site) {
        run.journal.alternatives(Values.choices(owners), owner -> {
            if (owner instanceof Instance object) {
                Value shared = object.type.find(name);
                if (shared instanceof Value.Descriptor property && property.setter() instanceof Closure setter) {
                    return run.calls.call(setter, site.passing(List.of(object, value)));
                } else if (shared != null && !(shared instanceof Closure || shared instanceof Value.Descriptor)) {
                    // Should the write not happen, the class's value still shows.
                    object.attributes.variables.putIfAbsent(name, shared);
                }
                run.journal.set(object.attributes, name, value);
            } else if (owner instanceof ClassObject type) {
                run.journal.set(type.members, name, value);
            } else if (owner instanceof LocalModule module) {
                run.journal.set(module.globals, name, value);
            } else if (owner instanceof Closure function) {
                run.journal.set(function.attributes, name, value);
            } else {
                run.foreign.escape(value, site);
            }
            return value;
        });
    }
}
