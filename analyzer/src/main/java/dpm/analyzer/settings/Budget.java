package dpm.analyzer.settings;

import dpm.analyzer.source.Limits;
import java.util.function.Supplier;

/** Bounds the steps and the depth of working out settings that refer to each other. */
final class Budget {
    private int steps;
    private int depth;

    <T> T spend(Supplier<T> step, Supplier<T> exhausted) {
        if (isSpent() || depth > Limits.NESTING) {
            return exhausted.get();
        }
        steps++;
        depth++;
        T result = step.get();
        depth--;
        return result;
    }

    void charge(int more) {
        steps = Math.min(steps + more, Limits.SETTINGS_STEPS);
    }

    boolean isSpent() {
        return steps >= Limits.SETTINGS_STEPS;
    }
}
