package dpm.analyzer.python.value;

import dpm.analyzer.model.Doubt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dictionary. */
public final class Dict implements Value.Holder {
    /** An entry, which is not {@code certain} if it was added by code that may not have run. */
    public record Entry(Value key, Value value, boolean certain) {}

    private final Map<Object, Entry> entries = new LinkedHashMap<>();
    private final List<Entry> underUnknownKeys = new ArrayList<>(0);
    private final int born;

    /** What a {@code defaultdict} calls for a missing key. */
    @Nullable
    public Value factory;

    /** The module, class or object whose attributes these are. */
    @Nullable
    public Value mirrors;

    public Dict(BranchState branches) {
        this.born = branches.ages.now();
    }

    /** A copy of the variables. */
    public static Dict of(VariableScope scope, Call site, BranchState branches, StepBudget budget) {
        budget.spend(scope.variables.size());
        Dict copy = new Dict(branches);
        scope.variables.forEach((name, value) -> copy.put(site.text(name), value, !scope.mayLack.contains(name)));
        if (scope.open) {
            copy.putAll(UnknownValue.PLAIN, branches);
        }
        return copy;
    }

    public List<Entry> entries() {
        List<Entry> all = new ArrayList<>(entries.values());
        all.addAll(underUnknownKeys);
        return all;
    }

    public int size() {
        return entries.size() + underUnknownKeys.size();
    }

    public boolean isExact() {
        return underUnknownKeys.isEmpty() && entries.values().stream().allMatch(Entry::certain);
    }

    public void put(Value key, Value value, BranchState branches) {
        put(key, value, branches.changesCertainly(born));
    }

    public void put(Value key, Value value, boolean certain) {
        if (key instanceof OneOf several) {
            several.choices().forEach(choice -> put(choice, value, false));
            return;
        }
        Object identity = key.identity();
        if (identity == null) {
            underUnknownKeys.add(new Entry(key, value, false));
            return;
        }
        Entry old = entries.get(identity);
        if (old == null || certain) {
            entries.put(identity, new Entry(key, value, certain));
        } else {
            entries.put(identity, new Entry(key, Values.either(old.value(), value), old.certain()));
        }
    }

    /** An entry of a parsed document, whose keys count as they stand even if the document is a guess. */
    public void putLoaded(Value key, Value value) {
        if (key instanceof Text text) {
            entries.put(text.value, new Entry(key, value, true));
        } else {
            put(key, value, true);
        }
    }

    public void putAll(Value other, BranchState branches) {
        if (other instanceof Dict dict) {
            for (Entry entry : dict.entries()) {
                put(entry.key(), entry.value(), branches.changesCertainly(born) && entry.certain());
            }
        } else if (other instanceof OneOf several) {
            branches.alternatives(several.choices(), choice -> {
                putAll(choice, branches);
                return choice;
            });
        } else if (!other.equals(Constant.NONE)) {
            branches.changesCertainly(born);
            put(UnknownValue.from(other), UnknownValue.from(other), false);
        }
    }

    public void remove(Value key, BranchState branches) {
        Object identity = key.identity();
        if (identity == null) {
            loosen(branches);
        } else if (branches.changesCertainly(born)) {
            entries.remove(identity);
        } else {
            entries.computeIfPresent(identity, (k, old) -> new Entry(old.key(), old.value(), false));
        }
    }

    /** Any entry may be gone. */
    public void loosen(BranchState branches) {
        branches.changesCertainly(born);
        entries.replaceAll((key, old) -> new Entry(old.key(), old.value(), false));
    }

    @Nullable
    public Boolean contains(Value key) {
        Object identity = key.identity();
        Entry entry = identity == null ? null : entries.get(identity);
        if (entry != null && entry.certain()) {
            return true;
        }
        return (size() == 0 || (identity != null && entry == null && underUnknownKeys.isEmpty())) ? false : null;
    }

    /** The value under a key. A missing key gives the fallback; without one, that path ends in an exception. */
    public Value get(Value key, @Nullable Value fallback) {
        Object identity = key instanceof Text text && text.hasValue() ? text.value : key.identity();
        Entry entry = identity == null ? null : entries.get(identity);
        List<Value> choices = new ArrayList<>();
        if (identity == null) {
            entries.values().forEach(any -> choices.add(any.value()));
        } else if (entry != null) {
            choices.add(entry.value());
        }
        underUnknownKeys.forEach(any -> choices.add(any.value()));
        if (fallback != null && (entry == null || !entry.certain())) {
            choices.add(fallback);
        }
        Value found = choices.isEmpty() ? UnknownValue.from(key) : Values.either(choices);
        Doubt doubt = key.doubt();
        if (identity == null || doubt == null) {
            return found;
        }
        // A guessed key gives a guessed string. Anything else is not marked as a guess, so every entry counts.
        return found instanceof Text text && !doubt.equals(Values.OTHER_CONFIGURATION)
                ? Values.guessed(text, doubt)
                : get(UnknownValue.from(key), fallback);
    }

    /** How many values a look-up has to merge. */
    public int candidates(Value keys) {
        return Values.choices(keys).stream()
                .mapToInt(key -> key.identity() == null ? size() : underUnknownKeys.size())
                .sum();
    }

    public Value setDefault(Value key, Value fallback, BranchState branches) {
        Value value = get(key, fallback);
        put(key, key.identity() == null ? fallback : value, branches);
        return value;
    }

    @Override
    public @Nullable Boolean truth() {
        return (size() == 0 || isExact()) ? size() > 0 : null;
    }

    @Override
    public boolean keepsMethods() {
        return true;
    }

    @Override
    public List<Value> held() {
        return entries().stream().map(Entry::value).toList();
    }
}
