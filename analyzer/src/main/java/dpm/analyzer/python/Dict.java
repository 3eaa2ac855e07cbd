package dpm.analyzer.python;

import dpm.analyzer.model.Doubt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dictionary. */
final class Dict implements Value {
    /** An entry, which is not {@code certain} if it was added by code that may not have run. */
    record Entry(Value key, Value value, boolean certain) {}

    private final Map<Object, Entry> entries = new LinkedHashMap<>();
    private final List<Entry> underUnknownKeys = new ArrayList<>(0);
    private final int born;

    /** What a {@code defaultdict} calls for a missing key. */
    @Nullable
    Value factory;

    /** The module, class or object whose attributes these are. */
    @Nullable
    Value mirrors;

    Dict(Journal journal) {
        this.born = journal.now();
    }

    List<Entry> entries() {
        List<Entry> all = new ArrayList<>(entries.values());
        all.addAll(underUnknownKeys);
        return all;
    }

    int size() {
        return entries.size() + underUnknownKeys.size();
    }

    boolean isExact() {
        return underUnknownKeys.isEmpty() && entries.values().stream().allMatch(Entry::certain);
    }

    void put(Value key, Value value, Journal journal) {
        put(key, value, journal.isCertainFor(born));
    }

    void put(Value key, Value value, boolean certain) {
        if (key instanceof OneOf several) {
            several.choices().forEach(choice -> put(choice, value, false));
            return;
        }
        Object identity = Values.identity(key);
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
    void putLoaded(Value key, Value value) {
        if (key instanceof Text text) {
            entries.put(text.value, new Entry(key, value, true));
        } else {
            put(key, value, true);
        }
    }

    void putAll(Value other, Journal journal) {
        if (other instanceof Dict dict) {
            for (Entry entry : dict.entries()) {
                put(entry.key(), entry.value(), entry.certain() && journal.isCertainFor(born));
            }
        } else if (other instanceof OneOf several) {
            journal.alternatives(several.choices(), choice -> {
                putAll(choice, journal);
                return choice;
            });
        } else if (!other.equals(Constant.NONE)) {
            put(Unknown.from(other), Unknown.from(other), false);
        }
    }

    void remove(Value key, Journal journal) {
        Object identity = Values.identity(key);
        if (identity == null) {
            loosen();
        } else if (journal.isCertainFor(born)) {
            entries.remove(identity);
        } else {
            entries.computeIfPresent(identity, (k, old) -> new Entry(old.key(), old.value(), false));
        }
    }

    /** Any entry may be gone. */
    void loosen() {
        entries.replaceAll((key, old) -> new Entry(old.key(), old.value(), false));
    }

    @Nullable
    Boolean contains(Value key) {
        Object identity = Values.identity(key);
        Entry entry = identity == null ? null : entries.get(identity);
        if (entry != null && entry.certain()) {
            return true;
        }
        return (size() == 0 || (identity != null && entry == null && underUnknownKeys.isEmpty())) ? false : null;
    }

    /** The value under a key. A missing key gives the fallback; without one, that path ends in an exception. */
    Value get(Value key, @Nullable Value fallback) {
        Object identity = key instanceof Text text && text.hasValue() ? text.value : Values.identity(key);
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
        Value found = choices.isEmpty() ? Unknown.from(key) : Values.either(choices);
        Doubt doubt = Values.doubt(key);
        if (identity == null || doubt == null) {
            return found;
        }
        // A guessed key gives a guessed string. Anything else is not marked as a guess, so every entry counts.
        return found instanceof Text text ? Values.guessed(text, doubt) : get(Unknown.from(key), fallback);
    }
}
