package dpm.migration.run;

import dpm.migration.journal.Event;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How to carry out plans.
 *
 * @param timeLimit for each wait; null for 2,880 polls, which is four hours at the default interval
 * @param parallel how many pipelines of a batch are migrated at once
 * @param keepGoing after a failure in a batch, skip only that pipeline's consumers
 * @param listener given the pipeline's name and each event once it is in the journal, from any thread
 */
public record RunOptions(
        @Nullable Duration timeLimit, int parallel, boolean keepGoing, BiConsumer<String, Event> listener) {
    public static final RunOptions DEFAULTS = new RunOptions(null, 1, false, (name, event) -> {});
}
