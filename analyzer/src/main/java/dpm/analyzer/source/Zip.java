package dpm.analyzer.source;

import java.io.IOException;
import java.util.SortedMap;

/** Reads a zip archive within limits. */
public final class Zip {
    private Zip() {}

    public static SortedMap<String, byte[]> read(byte[] archive) throws IOException {
        throw new UnsupportedOperationException();
    }
}
