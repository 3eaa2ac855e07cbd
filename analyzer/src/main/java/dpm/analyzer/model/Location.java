package dpm.analyzer.model;

import org.jspecify.annotations.Nullable;

/** A span as people count it: physical lines, columns in code points and notebook cells, all from 1. */
public record Location(
        int line,
        int column,
        int endLine,
        int endColumn,
        @Nullable Integer cell) {}
