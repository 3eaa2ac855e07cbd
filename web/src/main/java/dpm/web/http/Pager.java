package dpm.web.http;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which part of a list is shown: the entries from {@code from} up to, and without, {@code to}. */
public record Pager(
        int from,
        int to,
        int total,
        @Nullable Link previous,
        @Nullable Link next) {
    /** A page past the end gives the last one: lists shrink as fixes are applied. */
    public static Pager numbered(int total, int page, int size, Link list) {
        int last = Math.max(1, (total + size - 1) / size);
        int shown = Math.max(1, Math.min(page, last));
        return new Pager(
                (shown - 1) * size,
                Math.min(total, shown * size),
                total,
                shown > 1 ? list.with("page", shown - 1) : null,
                shown < last ? list.with("page", shown + 1) : null);
    }

    public <T> List<T> of(List<T> all) {
        return all.subList(from, to);
    }
}
