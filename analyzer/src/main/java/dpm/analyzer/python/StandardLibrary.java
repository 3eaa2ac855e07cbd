package dpm.analyzer.python;

import dpm.analyzer.model.Gap;
import dpm.analyzer.python.Text.Piece;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of Python's standard library that pipelines use to put names, SQL and datasets together. */
final class StandardLibrary {
    private final Interpreter run;

    StandardLibrary(Interpreter run) {
        this.run = run;
    }

    /** Null for a function that is not one of these. */
    @Nullable
    Value call(String path, Call call) {
        Value first = call.value(0);
        return switch (path) {
            case "functools.partial" -> new Value.Bound(first, call.rest().arguments());
            case "functools.wraps" -> (Value.Native) applied -> wrap(applied.value(0), first);
            case "functools.update_wrapper" -> wrap(first, call.value(1));
            case "functools.reduce" -> reduce(call);
            case "functools.cached_property" -> new Value.Descriptor("property", first);
            case "functools.lru_cache", "functools.cache", "contextlib.contextmanager", "abc.abstractmethod" ->
                first instanceof Closure || call.decorating() ? first : (Value.Native) applied -> applied.value(0);
            case "textwrap.dedent" -> Values.across(first, value -> dedent(value, false));
            case "inspect.cleandoc" -> Values.across(first, value -> dedent(value, true));
            case "typing.cast" -> call.value(1);
            case "copy.copy", "copy.deepcopy" -> copy(first, path.endsWith("deepcopy") ? Limits.VALUE_DEPTH : 1);
            case "dataclasses.dataclass", "attr.define", "attrs.define", "pydantic.dataclasses.dataclass" ->
                first instanceof ClassObject ? record(first) : (Value.Native) applied -> record(applied.value(0));
            case "dataclasses.field", "attrs.field", "pydantic.Field" ->
                call.keyword("default_factory") != null
                        ? new Value.Descriptor("default_factory", call.value(-1, "default_factory", Unknown.PLAIN))
                        : call.value(0, "default", Unknown.PLAIN);
            case "dataclasses.asdict" ->
                first instanceof Instance object ? run.reflection.copy(object.attributes, call) : Unknown.from(first);
            case "inspect.getmembers" -> run.list(List.of(run.tuple(List.of(Unknown.PLAIN, Unknown.DYNAMIC))), false);
            case "sys.modules.get" -> Unknown.DYNAMIC;
            case "operator.setitem" -> run.containers.store(first, call.value(1), call.value(2), call);
            case "random.shuffle", "heapq.heapify", "heapq.heappop" -> disorder(call, List.of());
            case "heapq.heappush", "bisect.insort", "bisect.insort_left", "bisect.insort_right" ->
                disorder(call, List.of(call.value(1)));
            case "dataclasses.replace" -> withAttributes(copy(first, 1), call);
            case "types.SimpleNamespace" -> withAttributes(new Instance(newClass(List.of()), run.journal), call);
            case "collections.namedtuple" -> namedTuple(call);
            case "collections.OrderedDict" -> run.containers.fill(new Dict(run.journal), call);
            case "collections.defaultdict" -> {
                Dict dict = run.containers.fill(new Dict(run.journal), call.rest());
                dict.factory = first;
                yield dict;
            }
            case "itertools.chain" -> chain(run.list(call.values(), call.unlisted() == null));
            case "itertools.chain.from_iterable" -> chain(run.containers.items(first));
            case "itertools.product" ->
                call.values().size() == call.positional().size() ? product(call) : null;
            case "importlib.import_module" -> importModule(call);
            case "importlib.reload" -> first;
            case "runpy.run_path", "runpy.run_module", "importlib.util.module_from_spec" ->
                run.builtins.computedCode(path, call);
            case "threading.Thread", "multiprocessing.Process" -> thread(call);
            default -> run.files.function(path, call);
        };
    }

    private static Value wrap(Value wrapper, Value wrapped) {
        Value inner = wrapped instanceof Datasets.Query query ? query.function : wrapped;
        if (wrapper instanceof Closure outer && inner instanceof Closure original) {
            outer.namedAfter = original.namedAfter;
            outer.attributes.variables.putAll(original.attributes.variables);
        } else if (wrapper instanceof Closure outer) {
            outer.attributes.variables.put("__name__", Unknown.PLAIN);
        }
        return wrapper;
    }

    private Value disorder(Call call, List<Value> added) {
        Items items = run.containers.items(call.value(0));
        items.addAll(run.list(added, false), run.journal);
        return items.any();
    }

    private Value reduce(Call call) {
        Items items = run.containers.items(call.value(1));
        List<Value> values = new ArrayList<>(items.values);
        Call.Argument initial = call.find(2, "initial");
        if (initial == null && values.isEmpty()) {
            return Unknown.PLAIN;
        }
        Value result = initial != null ? initial.value() : items.exact ? values.remove(0) : items.any();
        for (Value value : values) {
            Value next = run.calls.call(call.value(0), call.passing(List.of(result, value)));
            result = items.exact ? next : Values.either(result, next instanceof Text ? Unknown.from(next) : next);
        }
        return result;
    }

    /** The margin is worked out as Python does, and what is left keeps its place in the source. */
    private Value dedent(Value value, boolean clean) {
        if (!(value instanceof Text text)) {
            return Unknown.from(value);
        }
        run.budget.spend(text.pieces.size() + text.value.length() / 16);
        String[] lines = text.value.split("\n", -1);
        int margin = Integer.MAX_VALUE;
        for (int i = clean ? 1 : 0; i < lines.length; i++) {
            margin = lines[i].isBlank()
                    ? margin
                    : Math.min(
                            margin, lines[i].length() - lines[i].stripLeading().length());
        }
        List<Piece> pieces = new ArrayList<>();
        Text.Cursor cursor = text.new Cursor();
        int start = 0;
        for (String line : lines) {
            int indent = line.length() - line.stripLeading().length();
            int end = Math.min(start + line.length() + 1, text.value.length());
            cursor.copy(
                    start + (line.isBlank() || (clean && start == 0) ? indent : Math.min(indent, margin)), end, pieces);
            start = end;
        }
        Text result = pieces.isEmpty() ? text.becoming("") : new Text(pieces);
        int from = result.value.length() - result.value.stripLeading().length();
        return clean
                ? result.slice(from, Math.max(from, result.value.stripTrailing().length()))
                : result;
    }

    private Value copy(Value value, int depth) {
        run.budget.spend(1);
        if (depth == 0) {
            return value;
        } else if (value instanceof Items items) {
            return new Items(
                    items.shape,
                    items.values.stream().map(item -> copy(item, depth - 1)).toList(),
                    items.exact,
                    run.journal);
        } else if (value instanceof Dict dict) {
            Dict copy = new Dict(run.journal);
            dict.entries().forEach(entry -> copy.put(entry.key(), copy(entry.value(), depth - 1), entry.certain()));
            return copy;
        } else if (value instanceof Instance object && !object.type.isEnum()) {
            Instance copy = new Instance(object.type, run.journal);
            object.attributes.variables.forEach(
                    (name, held) -> copy.attributes.variables.put(name, copy(held, depth - 1)));
            return copy;
        }
        return value instanceof Value.OneOf ? Values.across(value, choice -> copy(choice, depth)) : value;
    }

    private static Value record(Value type) {
        if (type instanceof ClassObject known) {
            known.isRecord = true;
        }
        return type;
    }

    private Value withAttributes(Value object, Call call) {
        if (call.unlisted() != null) {
            return Unknown.from(call.values());
        }
        for (Call.Argument argument : call.arguments()) {
            if (argument.name() != null) {
                run.attributes.set(object, argument.name(), argument.value(), call);
            }
        }
        return object;
    }

    private ClassObject newClass(List<Value> bases) {
        return new ClassObject("object", bases, new Scope(null, run.journal));
    }

    private @Nullable Value namedTuple(Call call) {
        String joined = StringMethods.known(call.value(1));
        Items listed = run.containers.items(call.value(1));
        List<String> fields = joined != null
                ? List.of(joined.strip().split("[\\s,]+", -1))
                : listed.values.stream()
                        .map(StringMethods::known)
                        .filter(field -> field != null)
                        .toList();
        if (joined == null && !(listed.exact && fields.size() == listed.values.size())) {
            return null;
        }
        ClassObject type = newClass(List.of(new Value.External("typing.NamedTuple")));
        fields.forEach(type::declare);
        return type;
    }

    private Value chain(Items sources) {
        Items all = run.list(List.of(), sources.exact);
        sources.values.forEach(source -> all.addAll(run.containers.items(source), run.journal));
        return all;
    }

    private Value product(Call call) {
        List<Value> rows = List.of(run.tuple(List.of()));
        boolean exact = true;
        for (Value source : call.positional()) {
            Items items = run.containers.items(source);
            exact &= items.exact;
            List<Value> longer = new ArrayList<>();
            for (Value row : rows) {
                for (Value item : items.values) {
                    Items next = run.tuple(((Items) row).values);
                    run.budget.spend(4 + next.values.size());
                    next.values.add(item);
                    longer.add(next);
                }
            }
            rows = longer;
        }
        return run.list(rows, exact);
    }

    Value importModule(Call call) {
        return Values.across(call.value(0, "name", Unknown.PLAIN), name -> {
            String known = StringMethods.known(name);
            if (known != null && known.matches("[\\w.]++")) {
                return run.imports.resolve(known, call);
            }
            String written = call.calleeName();
            run.ledger.gap(
                    Gap.Kind.MISSING_SOURCE,
                    call.span(),
                    written,
                    "`" + written
                            + "` imports a module whose name is known only when the code runs, so its datasets and"
                            + " reads are not known. Import it by name.");
            return Unknown.PLAIN;
        });
    }

    private @Nullable Value thread(Call call) {
        Call.Argument target = call.find(1, "target");
        if (target == null || call.keyword("kwargs") != null) {
            return null;
        }
        Items arguments = run.containers.items(call.value(3, "args", run.tuple(List.of())));
        run.calls.call(target.value(), arguments.exact ? call.passing(arguments.values) : call.passingAnything());
        return Unknown.PLAIN;
    }
}
