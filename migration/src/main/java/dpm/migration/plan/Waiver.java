package dpm.migration.plan;

import dpm.analyzer.model.Labelled;

/** A user's consent to go on in spite of one kind of refusal. */
public enum Waiver implements Labelled {
    ACCEPT_WARNINGS,
    ALLOW_BUNDLE,
    ADOPT_FLAG,
    ALLOW_SHARED_JOBS;

    public String flag() {
        return "--" + label();
    }
}
