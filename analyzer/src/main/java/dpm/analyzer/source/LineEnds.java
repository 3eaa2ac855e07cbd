package dpm.analyzer.source;

import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.MappedText.Escape;

/** Hides how an editor saved a text from the parsers. */
public final class LineEnds {
    private LineEnds() {}

    /** The text without a byte order mark and with {@code \n} only. Edits get the line end of its first line. */
    public static MappedText normalize(MappedText saved) {
        String text = saved.text();
        int from = text.startsWith(SourceFile.BYTE_ORDER_MARK) ? 1 : 0;
        int carriageReturn = text.indexOf('\r');
        if (carriageReturn < 0) {
            return saved.slice(from, text.length());
        }
        int lineFeed = text.indexOf('\n');
        String lineEnd = lineFeed < 0 ? "\r" : lineFeed > 0 && text.charAt(lineFeed - 1) == '\r' ? "\r\n" : "\n";
        Escape escape = addition -> addition.replace("\r\n", "\n").replace("\n", lineEnd);
        MappedText.Builder normal = new MappedText.Builder();
        while (carriageReturn >= 0) {
            int next = carriageReturn + (text.startsWith("\r\n", carriageReturn) ? 2 : 1);
            normal.copy(saved, from, carriageReturn, escape).decoded("\n", saved, carriageReturn, next, escape);
            from = next;
            carriageReturn = text.indexOf('\r', from);
        }
        return normal.copy(saved, from, text.length(), escape).build();
    }

    /** Where the line that holds this offset ends, before its {@code \n}. */
    static int endOfLine(String text, int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end;
    }
}
