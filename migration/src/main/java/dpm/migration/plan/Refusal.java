package dpm.migration.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reason not to migrate.
 *
 * @param details the findings or jobs behind it, one line each
 * @param waiver what overrides it; null if nothing does
 */
public record Refusal(
        String reason, List<String> details, @Nullable Waiver waiver) {}
