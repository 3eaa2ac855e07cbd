package dpm.analyzer.python.eval;

import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.ObjectAges;
import dpm.analyzer.python.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs generators. Code cannot be paused here, so a generator calls its consumer with each value, which puts the effects
 * of both in Python's order.
 */
public final class Generators {
    private final Interpreter run;
    private final Deque<Generator> made = new ArrayDeque<>();

    public Generators(Interpreter run) {
        this.run = run;
    }

    public Generator make(Call site, int born, Consumer<Consumer<Value>> code) {
        Generator generator = new Generator(code, site, born);
        made.add(generator);
        run.branches.ages.tick();
        return generator;
    }

    /** Hands each value to {@code round}, which says whether it certainly takes the next one too. */
    public void feed(Generator generator, Predicate<Value> round) {
        Items earlier = generator.rest;
        Items rest = run.list(List.of(), run.branches.changesCertainly(generator.born));
        generator.rest = rest;
        boolean certain = rest.exact;
        ObjectAges.Watch[] stopped = new ObjectAges.Watch[1];
        boolean[] changed = {false};
        run.branches.runningAhead(further -> {
            Consumer<Value> take = value -> {
                if (stopped[0] != null) {
                    changed[0] |= stopped[0].end();
                }
                boolean more = round.test(value);
                if (stopped[0] != null || !certain) {
                    rest.values.add(value);
                    rest.exact = false;
                }
                if (!more || stopped[0] != null) {
                    stopped[0] = run.branches.ages.watch(generator.born).doubting();
                    further.run();
                }
            };
            if (earlier == null) {
                generator.code.accept(take);
            } else {
                run.loops.each(earlier, take);
            }
        });
        if (stopped[0] != null && (stopped[0].end() || changed[0]) && earlier == null) {
            report(generator);
        }
    }

    /** Uses all of it up. */
    public Items drain(Generator generator) {
        Items all = run.list(List.of(), true);
        feed(generator, value -> {
            all.add(value, run.branches);
            return true;
        });
        return all;
    }

    /** What it can still give, for a consumer that takes values one by one at times that are not followed. */
    public Items runAhead(Generator generator) {
        if (generator.rest != null) {
            return generator.rest;
        }
        Items all = run.list(List.of(), true);
        generator.rest = all;
        ObjectAges.Watch[] ahead = new ObjectAges.Watch[1];
        int depth = run.branches.depth();
        run.branches.runningAhead(further -> generator.code.accept(value -> {
            all.exact &= run.branches.depth() == depth;
            all.values.add(value);
            run.budget.spend(1);
            if (ahead[0] == null) {
                ahead[0] = run.branches.ages.watch(generator.born).doubting();
                further.run();
            }
        }));
        if (ahead[0] != null && ahead[0].end()) {
            report(generator);
        }
        return all;
    }

    private void report(Generator generator) {
        run.unfollowed(
                generator.site.span(),
                generator.site.calleeName(),
                "This generator changes objects between its values, and how far it has run at each use is not followed.");
    }

    /** The call with a list in place of each generator, for code that has no use for one. */
    public Call listed(Call call, boolean usedUpAtOnce) {
        List<Argument> arguments = null;
        for (int i = 0; i < call.arguments().size(); i++) {
            Argument argument = call.arguments().get(i);
            if (argument.value() instanceof Generator generator) {
                arguments = arguments == null ? new ArrayList<>(call.arguments()) : arguments;
                Items values = usedUpAtOnce ? drain(generator) : runAhead(generator);
                arguments.set(
                        i,
                        new Argument(
                                argument.name(),
                                values.like(values.values, run.branches),
                                argument.code(),
                                argument.written(),
                                false));
                values.exact = false;
            }
        }
        return arguments == null
                ? call
                : new Call(call.in(), call.site(), arguments, call.unlisted(), call.decorating());
    }

    /** Runs those that nothing was seen to use. Returns whether there were any. */
    public boolean runPending() {
        boolean any = false;
        for (Generator next = made.poll(); next != null; next = made.poll()) {
            Generator generator = next;
            if (generator.rest == null) {
                any = true;
                run.guarded(generator.site::span, () -> run.branches.maybe(() -> drain(generator)));
            }
        }
        return any;
    }
}
