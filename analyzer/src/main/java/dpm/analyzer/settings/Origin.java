package dpm.analyzer.settings;

import dpm.analyzer.model.Labelled;

/** Where a pipeline's settings come from. */
public enum Origin implements Labelled {
    WORKSPACE,
    DPM_YML,
    BUNDLE,
    TERRAFORM,
    JSON,
    INFERRED
}
