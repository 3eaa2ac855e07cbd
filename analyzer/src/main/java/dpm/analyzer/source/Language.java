package dpm.analyzer.source;

import dpm.analyzer.model.Labelled;

/** The language of a cell. */
public enum Language implements Labelled {
    SQL,
    PYTHON
}
