package dpm.analyzer.python;

import org.jspecify.annotations.Nullable;

/** The Spark session, or a part of it. */
enum SparkObject implements Value {
    SESSION,
    BUILDER,
    READER,
    STREAM_READER,

    /** An unknown object with a method called {@code table} or {@code sql}: a session or either reader. */
    UNSURE,
    CATALOG,
    CONF;

    /** What an attribute of this name is, if its owner is a session. */
    static @Nullable SparkObject suggestedBy(String attribute) {
        return switch (attribute) {
            case "spark", "sparkSession", "spark_session", "_spark" -> SESSION;
            case "read" -> READER;
            case "readStream" -> STREAM_READER;
            case "conf" -> CONF;
            default -> null;
        };
    }

    Value attribute(String name) {
        if (this != SESSION) {
            return Unknown.member(this, name);
        }
        return switch (name) {
            case "read" -> READER;
            case "readStream" -> STREAM_READER;
            case "catalog" -> CATALOG;
            case "conf" -> CONF;
            case "builder" -> BUILDER;
            default -> Unknown.member(this, name);
        };
    }
}
