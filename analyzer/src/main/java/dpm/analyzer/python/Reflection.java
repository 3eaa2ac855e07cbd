package dpm.analyzer.python;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Modules, classes and objects, used as dictionaries of their attributes. */
final class Reflection {
    /** What {@code globals()} gives. */
    record Globals(LocalModule module) implements Value {}

    private final Interpreter run;

    Reflection(Interpreter run) {
        this.run = run;
    }

    /** What {@code vars(x)} and {@code x.__dict__} give. Writes to it reach the owner. */
    Value attributes(Value owner, Call site) {
        if (owner instanceof LocalModule module) {
            return new Globals(module);
        } else if (!(owner instanceof Instance || owner instanceof ClassObject)) {
            return Unknown.from(owner);
        }
        Dict attributes =
                copy(owner instanceof Instance object ? object.attributes : ((ClassObject) owner).members, site);
        attributes.mirrors = owner;
        return attributes;
    }

    Dict copy(Scope scope, Call site) {
        run.budget.spend(scope.variables.size());
        Dict copy = new Dict(run.journal);
        scope.variables.forEach((name, value) -> copy.put(site.text(name), value, run.journal));
        return copy;
    }

    Value call(Globals globals, String method, Call call) {
        if (method.equals("get")) {
            return run.attributes.byName(globals.module(), call.value(0), call.value(1, "", Constant.NONE), call);
        }
        Dict variables = copy(globals.module().globals, call);
        // Databricks and earlier notebooks add variables of their own.
        variables.putAll(Unknown.PLAIN, run.journal);
        variables.mirrors = globals.module();
        return run.containers.call(variables, method, call);
    }

    /** Passes what is being added to a dictionary on to the owner of its attributes, if it has one. */
    void mirror(Dict dict, Dict added, Call site) {
        Value owner = dict.mirrors;
        if (owner == null) {
            return;
        }
        for (Dict.Entry entry : added.entries()) {
            if (entry.certain()) {
                set(owner, entry.key(), entry.value(), site);
            } else {
                run.journal.maybe(() -> set(owner, entry.key(), entry.value(), site));
            }
        }
    }

    /** As {@code setattr} does. With an unknown name, any attribute that holds data may be the one. */
    Value set(Value owner, Value names, Value value, Call site) {
        return run.journal.alternatives(Values.choices(names), name -> {
            String known = StringMethods.known(name);
            if (known != null) {
                run.attributes.set(owner, known, value, site);
            } else if (!(value instanceof Closure || value instanceof Datasets.Query || value instanceof DataFrame)) {
                visible(owner).forEach((any, old) -> {
                    if (old instanceof Text || old instanceof Constant || old instanceof Items || old instanceof Dict) {
                        run.attributes.set(owner, any, Values.either(old, value), site);
                    }
                });
            }
            return Constant.NONE;
        });
    }

    private Map<String, Value> visible(Value owner) {
        List<Scope> scopes = new ArrayList<>();
        if (owner instanceof LocalModule module) {
            scopes.add(module.globals);
        } else if (owner instanceof Instance object) {
            scopes.add(object.attributes);
            object.type.order.forEach(type -> scopes.add(type.members));
        } else if (owner instanceof ClassObject own) {
            own.order.forEach(type -> scopes.add(type.members));
        }
        Map<String, Value> all = new LinkedHashMap<>();
        scopes.forEach(scope -> scope.variables.forEach(all::putIfAbsent));
        run.budget.spend(all.size());
        return all;
    }
}
