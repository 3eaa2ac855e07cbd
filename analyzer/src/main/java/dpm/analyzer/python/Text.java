package dpm.analyzer.python;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.MappedText.Escape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A string, as a flat list of pieces that know where they are written. An unknown piece reads {@code ${label}}. */
final class Text implements Value {
    enum Kind {
        COPIED,
        DECODED,
        SUBSTITUTED
    }

    /** A stretch of the string, which stands for {@code from} to {@code to} of a cell. */
    record Piece(
            Kind kind,
            String value,
            MappedText origin,
            int from,
            int to,
            Escape escape,
            @Nullable Doubt doubt) {
        boolean isUnknown() {
            return doubt != null && !doubt.guessed();
        }

        Piece escapedBy(Escape first) {
            Escape both = text -> {
                String escaped = first.apply(text);
                return escaped == null ? null : escape.apply(escaped);
            };
            return new Piece(kind, value, origin, from, to, both, doubt);
        }

        /** Another value in the same place, which cannot be edited. */
        Piece becoming(String other, @Nullable Doubt otherDoubt) {
            return new Piece(Kind.SUBSTITUTED, other, origin, from, to, Escape.REFUSED, otherDoubt);
        }
    }

    final String value;
    final List<Piece> pieces;

    /** The gravest doubt about any piece. */
    final @Nullable Doubt doubt;

    /** It needs at least one piece, which may be empty. */
    Text(List<Piece> pieces) {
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
    static Text computed(String value, Code code, Expr at, @Nullable Doubt doubt) {
        return new Text(
                List.of(new Piece(Kind.SUBSTITUTED, value, code.text(), at.start(), at.end(), Escape.REFUSED, doubt)));
    }

    Text becoming(String other) {
        return new Text(List.of(pieces.get(0).becoming(other, doubt)));
    }

    boolean isKnown() {
        return doubt == null;
    }

    /** Whether every piece has a value, if only a guessed one. */
    boolean hasValue() {
        return doubt == null || doubt.guessed();
    }

    /** Whether it is one placeholder, and so may not even be a string. */
    boolean isWhollyUnknown() {
        String stripped = value.strip();
        return !hasValue() && stripped.startsWith("${") && stripped.indexOf('}') == stripped.length() - 1;
    }

    /** Whether it is a stretch of SQL rather than a name or a value, so that its own literals are the place to edit. */
    boolean isFragment() {
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) <= ' ' || value.charAt(i) == '(') {
                return true;
            }
        }
        return false;
    }

    boolean isWrittenWithin(Code code, Expr site) {
        for (Piece piece : pieces) {
            if (!piece.origin.equals(code.text()) || piece.from < site.start() || piece.to > site.end()) {
                return false;
            }
        }
        return true;
    }

    Text slice(int from, int to) {
        if (from == 0 && to == value.length()) {
            return this;
        }
        List<Piece> kept = new ArrayList<>();
        new Cursor().copy(from, to, kept);
        return kept.isEmpty() ? becoming("") : new Text(kept);
    }

    /** Takes ranges from left to right, in time proportional to the text. */
    final class Cursor {
        private int index;
        private int start;

        void copy(int from, int to, List<Piece> into) {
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
    String masked() {
        if (hasValue()) {
            return value;
        }
        StringBuilder masked = new StringBuilder();
        for (Piece piece : pieces) {
            masked.append(piece.isUnknown() ? "\0".repeat(piece.value.length()) : piece.value);
        }
        return masked.toString();
    }

    MappedText mapped() {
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
    public boolean equals(@Nullable Object other) {
        return other instanceof Text text && value.equals(text.value) && pieces.equals(text.pieces);
    }

    @Override
    public String toString() {
        return value;
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }
}
