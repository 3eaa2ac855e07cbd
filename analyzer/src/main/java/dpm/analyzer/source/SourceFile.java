package dpm.analyzer.source;

import dpm.analyzer.model.Gap;
import dpm.analyzer.model.Location;
import dpm.analyzer.model.Span;
import java.util.List;

/**
 * A file as it was read: its text, and the code in it.
 *
 * @param text exactly what the file holds, so that encoding it as UTF-8 gives its bytes again; empty if unreadable
 * @param cells none for a settings file
 * @param gaps why the file, or part of it, could not be read
 * @param editable false for a member of an archive and for a file that is not UTF-8
 */
public record SourceFile(String path, String text, List<Cell> cells, List<Gap> gaps, boolean editable) {
    public Location locate(Span span) {
        int line = 1
                + (int) text.chars().limit(span.start()).filter(c -> c == '\n').count();
        return new Location(line, 1, line, 1, null);
    }

    /** A physical line, from 1, without its line end or a byte order mark. */
    public String line(int number) {
        return text.lines().skip(number - 1L).findFirst().orElse("");
    }
}
