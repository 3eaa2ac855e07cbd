package dpm.analyzer.python.value;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.MappedText.Escape;
import dpm.analyzer.python.syntax.ParsedCell;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A string, as a flat list of pieces that know where they are written. An unknown piece reads {@code ${label}}. */
public final class Text implements Value {
    public enum Kind {
        COPIED,
        DECODED,
        SUBSTITUTED
    }

    /** A stretch of the string, which stands for {@code from} to {@code to} of a cell. */
    public record Piece(
            Kind kind,
            String value,
            MappedText origin,
            int from,
            int to,
            Escape escape,
            @Nullable Doubt doubt) {
        public boolean isUnknown() {
            return doubt != null && !doubt.guessed();
        }

        public Piece escapedBy(Escape first) {
            Escape both = text -> {
                String escaped = first.apply(text);
                return escaped == null ? null : escape.apply(escaped);
            };
            return new Piece(kind, value, origin, from, to, both, doubt);
        }

        /** Another value in the same place, which cannot be edited. */
        public Piece becoming(String other, @Nullable Doubt otherDoubt) {
            return new Piece(Kind.SUBSTITUTED, other, origin, from, to, Escape.REFUSED, otherDoubt);
        }
    }

    public final String value;
    public final List<Piece> pieces;

    /** The gravest doubt about any piece. */
    private final @Nullable Doubt doubt;

    /** Kept, as alternatives are compared often and may differ in one piece of many. */
    private int hash;

    /** It needs at least one piece, which may be empty. */
    public Text(List<Piece> pieces) {
        if (pieces.size() == 1) {
            this.pieces = pieces;
            this.value = pieces.get(0).value;
            this.doubt = pieces.get(0).doubt;
            return;
        }
        Doubt gravest = null;
        for (Piece piece : pieces) {
            if (piece.doubt != null && (gravest == null || (gravest.guessed() && piece.isUnknown()))) {
                gravest = piece.doubt;
            }
        }
        this.doubt = gravest;
        List<Piece> filled = new ArrayList<>(pieces.size());
        StringBuilder joined = new StringBuilder();
        for (Piece piece : pieces) {
            if (!piece.value.isEmpty() || piece.doubt != null || piece.kind == Kind.DECODED) {
                filled.add(piece);
                joined.append(piece.value);
            }
        }
        this.pieces = filled.isEmpty() ? List.of(pieces.get(0)) : filled;
        this.value = joined.toString();
    }

    /** A string that the expression computes, and that is written nowhere. */
    public static Text computed(String value, ParsedCell code, Expr at, @Nullable Doubt doubt) {
        return new Text(
                List.of(new Piece(Kind.SUBSTITUTED, value, code.text(), at.start(), at.end(), Escape.REFUSED, doubt)));
    }

    /** The string that a value certainly is, or null. */
    public static @Nullable String known(Value value) {
        return value instanceof Text text && text.isKnown() ? text.value : null;
    }

    public Text becoming(String other) {
        return new Text(List.of(pieces.get(0).becoming(other, doubt)));
    }

    public boolean isKnown() {
        return doubt == null;
    }

    /** Whether every piece has a value, if only a guessed one. */
    public boolean hasValue() {
        return doubt == null || doubt.guessed();
    }

    /** Whether it is one placeholder, and so may not even be a string. */
    public boolean isWhollyUnknown() {
        String stripped = value.strip();
        return !hasValue() && stripped.startsWith("${") && stripped.indexOf('}') == stripped.length() - 1;
    }

    /** Whether it is a stretch of SQL rather than a name or a value, so that its own literals are the place to edit. */
    public boolean isFragment() {
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) <= ' ' || value.charAt(i) == '(') {
                return true;
            }
        }
        return false;
    }

    public boolean isWrittenWithin(ParsedCell code, Expr site) {
        for (Piece piece : pieces) {
            if (!piece.origin.equals(code.text()) || piece.from < site.start() || piece.to > site.end()) {
                return false;
            }
        }
        return true;
    }

    public Text slice(int from, int to) {
        if (from == 0 && to == value.length()) {
            return this;
        }
        List<Piece> kept = new ArrayList<>();
        new Cursor().copy(from, to, kept);
        return kept.isEmpty() ? becoming("") : new Text(kept);
    }

    /** Takes ranges from left to right, in time proportional to the text. */
    public final class Cursor {
        private int index;
        private int start;

        public void copy(int from, int to, List<Piece> into) {
            while (index < pieces.size() && from < to) {
                Piece piece = pieces.get(index);
                int end = start + piece.value.length();
                int first = Math.max(from, start) - start;
                int last = Math.min(to, end) - start;
                if (first == 0 && last == piece.value.length()) {
                    into.add(piece);
                } else if (first < last && piece.kind == Kind.COPIED) {
                    String part = piece.value.substring(first, last);
                    into.add(new Piece(
                            Kind.COPIED,
                            part,
                            piece.origin,
                            piece.from + first,
                            piece.from + last,
                            piece.escape,
                            null));
                } else if (first < last) {
                    into.add(piece.becoming(piece.value.substring(first, last), piece.doubt));
                }
                if (end > to) {
                    return;
                }
                index++;
                start = end;
                if (end == to) {
                    return;
                }
            }
        }
    }

    /** The value with each unknown piece blanked out, so that a search finds nothing in a placeholder. */
    public String masked() {
        if (hasValue()) {
            return value;
        }
        StringBuilder masked = new StringBuilder();
        for (Piece piece : pieces) {
            masked.append(piece.isUnknown() ? "\0".repeat(piece.value.length()) : piece.value);
        }
        return masked.toString();
    }

    public MappedText mapped() {
        MappedText.Builder text = new MappedText.Builder();
        for (Piece piece : pieces) {
            switch (piece.kind) {
                case COPIED -> text.copy(piece.origin, piece.from, piece.to, piece.escape);
                case DECODED -> text.decoded(piece.value, piece.origin, piece.from, piece.to, piece.escape);
                case SUBSTITUTED ->
                    text.substituted(piece.value, piece.origin, piece.from, piece.to, piece.escape, piece.doubt);
            }
        }
        return text.build();
    }

    @Override
    public @Nullable Boolean truth() {
        boolean filled = pieces.stream()
                .anyMatch(piece -> piece.doubt() == null && !piece.value().isEmpty());
        return (filled || isKnown()) ? filled : null;
    }

    @Override
    public @Nullable Object identity() {
        return isKnown() ? value : null;
    }

    @Override
    public boolean mayBeNone() {
        return isWhollyUnknown();
    }

    @Override
    public @Nullable Doubt doubt() {
        return doubt;
    }

    @Override
    public boolean isDated() {
        return doubt != null && pieces.stream().anyMatch(piece -> piece.doubt != null && piece.doubt.dated());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Text text
                && hashCode() == text.hashCode()
                && value.equals(text.value)
                && pieces.equals(text.pieces);
    }

    @Override
    public String toString() {
        return value;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = value.hashCode();
            for (Piece piece : pieces) {
                hash = 31 * hash + piece.from + Objects.hashCode(piece.doubt == null ? null : piece.doubt.remedy());
            }
        }
        return hash;
    }
}
