package dpm.migration.journal;

import dpm.analyzer.model.Labelled;
import java.time.Instant;

/** One line of a run's timeline. Ids rise with time. The message is plain text, and may quote the platform. */
public record Event(long id, long runId, Instant at, Step step, Kind kind, String message) {
    /** What a line is. */
    public enum Kind implements Labelled {
        /** A step begins. */
        STEP,
        /** A change is about to be sent to the workspace. */
        CHANGE,
        /** A wait goes on. */
        PROGRESS,
        NOTE,
        WARNING,
        FAILURE,
        /** This process is done with the run; the message is {@link Run#message()}. */
        END
    }
}
