package dpm.migration.run;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.workspace.WorkspaceException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Sends the requests of one change. None is repeated here: the caller looks at the workspace and decides again. */
final class Sender {
    private static final int MOST_FAILURES = 12;

    private final Context run;
    private int failures;

    Sender(Context run) {
        this.run = run;
    }

    /** The reply; empty if the request may or may not have taken effect. */
    Optional<JsonNode> post(String change, String path, JsonNode body) {
        return send(change, () -> run.workspace.postOnce(path, body));
    }

    /** The reply; empty if the request may or may not have taken effect. */
    Optional<JsonNode> put(String change, String path, JsonNode body) {
        return send(change, () -> run.workspace.put(path, body));
    }

    private Optional<JsonNode> send(String change, Supplier<JsonNode> request) {
        run.announce(change);
        try {
            return Optional.of(request.get());
        } catch (WorkspaceException e) {
            Optional<Failure> named = Failure.named("Databricks refused to migrate", List.of(e.getMessage()));
            if (named.isPresent()) {
                throw named.get().stop();
            }
            boolean passing = switch (e.kind()) {
                case UNCLEAR, THROTTLED, UNREACHABLE -> true;
                default -> false;
            };
            if (!passing || ++failures >= MOST_FAILURES) {
                throw e;
            }
            run.note("Looking before sending that again: " + e.getMessage());
            run.workspace.backOff(failures);
            return Optional.empty();
        }
    }
}
