package dpm.analyzer.python.value;

import dpm.analyzer.model.Doubt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets code run that may not run in truth. Inside such a region, writes to variables are logged, so that they can be
 * undone and merged with those of another branch. Collections are not undone; they note that a change was uncertain.
 */
public final class BranchState {
    public record Slot(VariableScope scope, String name) {}

    /** What a branch wrote. If it returned from a function, that scope is {@code left} and no longer counts. */
    public record Branch(Map<Slot, Value> changes, @Nullable VariableScope left) {}

    /** {@code passed} is kept only where an exception may end the region at any point. */
    private record Region(
            int id,
            Condition condition,
            Map<Slot, Value> before,
            @Nullable Map<Slot, Value> passed) {}

    private static final Value UNSET = new Value() {};

    /** After so many, a loop whose rounds keep changing further variables is left. */
    private static final int GENERAL_ROUNDS = 6;

    public final ObjectAges ages = new ObjectAges();

    private final Deque<Region> regions = new ArrayDeque<>();
    private final Deque<Region> attempts = new ArrayDeque<>();
    private int loopsInGeneral;

    /** While this is set, what runs decides no verdict, and one round of a loop is enough. */
    public boolean hurried;

    /** While this is set, the running code may be ahead of its time, and never run in truth. */
    private @Nullable Condition ahead;

    /** The configuration key, if any, that has left the latest choice undecided. */
    private Set<String> undecidedKeys = Set.of();

    public VariableScope newScope(@Nullable VariableScope outer) {
        return new VariableScope(outer, ages.now());
    }

    public int depth() {
        return regions.size();
    }

    /** Notes a change to an object of this age, and says whether the change is certain, given that the object exists. */
    public boolean changesCertainly(int born) {
        return changes(born, false) && !ages.isDoubted(born);
    }

    private boolean changes(int born, boolean variable) {
        ages.changed(born, variable);
        return regions.isEmpty() || born >= regions.element().id();
    }

    public void set(VariableScope scope, String name, Value given) {
        Value value =
                ages.isDoubted(scope.born) ? Values.either(scope.variables.getOrDefault(name, given), given) : given;
        Value old = scope.variables.put(name, value);
        if (changes(scope.born, true)) {
            scope.mayLack.remove(name);
        } else {
            regions.element().before().putIfAbsent(new Slot(scope, name), old == null ? UNSET : old);
            for (Region attempt : attempts) {
                if (attempt.passed() != null && scope.born < attempt.id()) {
                    attempt.passed().merge(new Slot(scope, name), value, Values::either);
                }
            }
        }
    }

    /** What has to hold for the running code to run. */
    public Condition condition() {
        Condition condition =
                regions.isEmpty() ? Condition.ALWAYS : regions.element().condition();
        return ahead != null && condition.equals(Condition.ALWAYS) ? ahead : condition;
    }

    /** Runs code that gets an action, after which it is not known to run any further. */
    public void runningAhead(Consumer<Runnable> code) {
        Condition outer = ahead;
        try {
            code.accept(() -> ahead = fork(2).way());
        } finally {
            ahead = outer;
        }
    }

    /** The truth of a test, or null if the code has to go both ways. */
    public @Nullable Boolean decide(Value test) {
        Boolean truth = test.truth();
        if (truth == null) {
            undecidedBy(test);
        }
        return truth;
    }

    public void undecidedBy(Value choice) {
        Doubt doubt = choice.doubt();
        undecidedKeys = doubt != null && doubt.key() != null ? Set.of(doubt.key()) : Set.of();
    }

    public Condition.Fork fork(int ways) {
        Condition.Fork fork = new Condition.Fork(condition(), ways, undecidedKeys);
        undecidedKeys = Set.of();
        return fork;
    }

    /** Begins code that may not run at all. */
    public void begin() {
        begin(fork(2));
    }

    /** Begins the next way of a fork. */
    public void begin(Condition.Fork fork) {
        begin(fork.way());
    }

    public void begin(Condition condition) {
        regions.push(new Region(ages.tick(), condition, new LinkedHashMap<>(), null));
    }

    /** Runs code that was put off, under the condition that held then. */
    public void under(Condition condition, Runnable action) {
        int depth = depth();
        if (!condition.equals(condition())) {
            begin(condition);
        }
        action.run();
        endMaybe(depth);
    }

    /** Begins a region, and gives a map that will hold every value that each variable gets inside it. */
    public Map<Slot, Value> beginAttempt() {
        Map<Slot, Value> passed = new LinkedHashMap<>();
        regions.push(new Region(ages.tick(), condition(), new LinkedHashMap<>(), passed));
        attempts.push(regions.element());
        return passed;
    }

    /** Ends a region, undoes its writes and returns them. */
    public Map<Slot, Value> undo() {
        if (regions.element().passed() != null) {
            attempts.pop();
        }
        Map<Slot, Value> changes = regions.pop().before();
        changes.replaceAll((slot, old) -> {
            Map<String, Value> variables = slot.scope().variables;
            Value written = old == UNSET ? variables.remove(slot.name()) : variables.put(slot.name(), old);
            return written == null ? UNSET : written;
        });
        return changes;
    }

    /** Ends regions down to this depth. Each variable may have its old value or its new one. */
    public void endMaybe(int depth) {
        while (regions.size() > depth) {
            merge(List.of(undo(), Map.of()));
        }
    }

    public void merge(List<Map<Slot, Value>> changes) {
        List<Branch> branches = new ArrayList<>(changes.size());
        changes.forEach(written -> branches.add(new Branch(written, null)));
        join(branches);
    }

    /** Gives each variable the values that it has after any of these branches. */
    public void join(List<Branch> branches) {
        Set<Slot> slots = new LinkedHashSet<>();
        branches.forEach(branch -> slots.addAll(branch.changes().keySet()));
        for (Slot slot : slots) {
            Value old = slot.scope().variables.getOrDefault(slot.name(), UNSET);
            List<Value> values = new ArrayList<>(branches.size());
            boolean lacks = slot.scope().mayLack.contains(slot.name());
            for (Branch branch : branches) {
                Value value = branch.changes().getOrDefault(slot, old);
                lacks |= value == UNSET;
                if (value != UNSET && !slot.scope().equals(branch.left())) {
                    values.add(value);
                }
            }
            if (!values.isEmpty()) {
                set(slot.scope(), slot.name(), Values.either(values));
            }
            if (lacks) {
                slot.scope().mayLack.add(slot.name());
            }
        }
    }

    /** Runs the action for each choice as a branch of its own, and merges the results. */
    public <T> Value alternatives(List<T> choices, Function<T, Value> action) {
        if (choices.size() == 1) {
            return action.apply(choices.get(0));
        }
        List<Value> results = new ArrayList<>();
        List<Map<Slot, Value>> branches = new ArrayList<>();
        Condition.Fork fork = fork(choices.size());
        for (T choice : choices) {
            begin(fork);
            results.add(action.apply(choice));
            branches.add(undo());
        }
        merge(branches);
        return Values.either(results);
    }

    public void maybe(Runnable action) {
        int depth = depth();
        begin();
        action.run();
        endMaybe(depth);
    }

    /** Runs code that certainly runs, at a time that is not known: its facts are proven, and its changes are not. */
    public void sometime(Runnable action) {
        int depth = depth();
        begin(condition());
        action.run();
        endMaybe(depth);
    }

    /** Runs a loop's body an unknown number of times. */
    public void repeatedly(Runnable body) {
        repeatedly(fork(2).way(), body);
    }

    /**
     * The same, with the condition of the first round. A string or number that one round changes is unknown in the next,
     * so the round in which no further variable changes covers all later ones.
     */
    public void repeatedly(Condition first, Runnable body) {
        Set<Slot> carried = new LinkedHashSet<>();
        List<Map<Slot, Value>> rounds = new ArrayList<>(List.of(Map.of()));
        boolean again = true;
        int most = loopsInGeneral++ < 2 ? GENERAL_ROUNDS : 2;
        try {
            while (again && rounds.size() <= (hurried ? 1 : most)) {
                Map<Slot, Value> last = rounds.get(rounds.size() - 1);
                begin(rounds.size() == 1 ? first : fork(2).way());
                merge(List.of(last));
                for (Slot slot : carried) {
                    List<Value> choices = Values.choices(last.getOrDefault(slot, UNSET));
                    if (choices.stream().anyMatch(BranchState::isScalar)) {
                        set(slot.scope(), slot.name(), UnknownValue.oneOf(choices));
                    }
                }
                ObjectAges.Watch watch = ages.watch();
                body.run();
                watch.end();
                Map<Slot, Value> written = undo();
                again = watch.sawCollections() && rounds.size() == 1;
                for (Map.Entry<Slot, Value> write : written.entrySet()) {
                    Value old =
                            write.getKey().scope().variables.get(write.getKey().name());
                    again |= old != null && differs(old, write.getValue()) && carried.add(write.getKey());
                }
                rounds.add(written);
            }
        } finally {
            loopsInGeneral--;
        }
        Collections.reverse(rounds);
        merge(rounds);
    }

    /** A DataFrame or column that takes the place of another leads the next round the same way. */
    private static boolean differs(Value old, Value value) {
        return !old.equals(value) && !(isOpaque(old) && isOpaque(value));
    }

    private static boolean isOpaque(Value value) {
        return value instanceof Value.Mergeable || value instanceof UnknownValue;
    }

    private static boolean isScalar(Value value) {
        return value instanceof Text || (value instanceof Constant number && number.kind() == Constant.Kind.INTEGER);
    }
}
