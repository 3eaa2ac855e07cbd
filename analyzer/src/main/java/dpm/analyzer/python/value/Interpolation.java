package dpm.analyzer.python.value;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.MappedText.Escape;
import dpm.analyzer.python.syntax.ParsedCell;
import dpm.analyzer.python.syntax.Quoting;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Text.Kind;
import dpm.analyzer.python.value.Text.Piece;
import dpm.analyzer.python.value.UnknownValue.Nature;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a value becomes part of a string, and where that part may be edited. */
public final class Interpolation {
    /** The remedy for a value that only a run shows. */
    public static final String TRACE = "Record it with `dpm trace`.";

    private static final int LONGEST_LABEL = 40;

    /** Puts a qualifier before an expression. Nothing else can be written beside one. */
    private static final Escape AS_PREFIX = text -> {
        String written = new Quoting('"', false, false, false).apply(text);
        return text.endsWith(".") ? "\"" + written + "\" + " : null;
    };

    private static final Pattern PADDED = Pattern.compile("0([1-9]\\d?)d?");

    private Interpolation() {}

    /** A value after a field's conversion and format. Only those that names use are worked out. */
    public static Value shown(Value value, char conversion, String spec) {
        if (conversion == 'r' && value instanceof Text text && spec.isEmpty()) {
            return text.value.contains("'") || text.value.contains("\\")
                    ? UnknownValue.from(text)
                    : text.becoming("'" + text.value + "'");
        } else if (conversion != ' ' && conversion != 's' && !(conversion == 'r' && value instanceof Constant)) {
            return UnknownValue.from(value);
        } else if (UnknownValue.natureOf(value) == Nature.MOMENT) {
            return formatted(value, spec);
        } else if (spec.isEmpty() || spec.equals("s") || spec.equals("d")) {
            return value;
        }
        Matcher padded = PADDED.matcher(spec);
        if (value instanceof Constant number
                && number.kind() == Constant.Kind.INTEGER
                && number.number() >= 0
                && padded.matches()) {
            String digits = number.toString();
            return new Value.Rendered("0".repeat(Math.max(0, Integer.parseInt(padded.group(1)) - digits.length()))
                    + digits);
        }
        return UnknownValue.oneOf(List.of(value));
    }

    /** A date or time in a format of {@code strftime}. */
    public static Value formatted(Value moment, String format) {
        if (format.matches("(?:%[YymdHIMSfjUWVG]|\\d)*")) {
            return UnknownValue.number(moment);
        }
        return UnknownValue.from(moment)
                .being(format.matches("(?:%[YymdHIMSfjUWVGaAbB]|\\w)*") ? Nature.WORDS : Nature.DATA);
    }

    /** Any value as a string, which is a placeholder if it is unknown. */
    public static Text asText(Value value, ParsedCell code, Expr at) {
        return value instanceof Text text ? text : new Text(embedded(value, place(code, at, false), code.excerpt(at)));
    }

    /** The pieces of a value as the expression that supplies it sees them. */
    public static List<Piece> atSite(
            Value value, ParsedCell code, Expr site, boolean takesPrefix, boolean keepFragment) {
        if (value instanceof Text text && isSpelledOut(site) && text.isWrittenWithin(code, site)) {
            return text.pieces;
        }
        // A sum whose operands are not its text was made by an object's own method, which would get the prefix too.
        boolean byMethod = site instanceof Expr.Binary sum
                && sum.operator().equals("+")
                && value instanceof Text made
                && !made.isWrittenWithin(code, site);
        Piece place = place(code, site, takesPrefix && !byMethod && bindsAsTightlyAsPlus(site));
        if (value instanceof Text text && !keepFragment) {
            return standingAt(place, text);
        }
        return embedded(value, place, value instanceof Text ? "" : code.excerpt(site));
    }

    /** Whether the literals in the expression are the text of its result, and of nothing else. */
    private static boolean isSpelledOut(Expr site) {
        if (site instanceof Expr.Binary binary) {
            return binary.operator().equals("+")
                    || (binary.operator().equals("%") && binary.left() instanceof Expr.Str);
        } else if (site instanceof Expr.Conditional choice) {
            return isSpelledOut(choice.then()) && isSpelledOut(choice.otherwise());
        }
        return site instanceof Expr.Str
                || (site instanceof Expr.Call call
                        && call.callee() instanceof Expr.Attribute method
                        && method.name().equals("format")
                        && method.owner() instanceof Expr.Str);
    }

    private static boolean bindsAsTightlyAsPlus(Expr site) {
        if (site instanceof Expr.Binary binary) {
            return binary.operator().equals("+") || binary.operator().equals("%");
        }
        return site instanceof Expr.Identifier
                || site instanceof Expr.Attribute
                || site instanceof Expr.Subscript
                || site instanceof Expr.Call
                || site instanceof Expr.Str;
    }

    /** A stretch of SQL keeps its own literals. Anything else is one piece at the placeholder. */
    public static List<Piece> embedded(Value value, Piece placeholder, String label) {
        if (value instanceof Text text) {
            return text.isFragment() ? text.pieces : standingAt(placeholder, text);
        } else if (value instanceof Instance member
                && member.type.isEnum()
                && (member.type.extendsForeign(".str") || member.type.extendsForeign("StrEnum"))) {
            return embedded(member.attributes.variables.getOrDefault("value", UnknownValue.PLAIN), placeholder, label);
        } else if (value instanceof Items items
                && items.isSequence()
                && items.shape != Expr.Shape.SET
                && items.values.stream().allMatch(Interpolation::isPlainLiteral)) {
            String inner = items.values.stream()
                    .map(item -> item instanceof Text ? "'" + item + "'" : item.toString())
                    .collect(Collectors.joining(", "));
            String whole = items.shape == Expr.Shape.LIST
                    ? "[" + inner + "]"
                    : "(" + inner + (items.values.size() == 1 ? ",)" : ")");
            return List.of(substituted(whole, placeholder, null));
        } else if (value instanceof Constant constant) {
            return List.of(substituted(constant.toString(), placeholder, null));
        } else if (value instanceof Value.Rendered number) {
            return List.of(substituted(number.digits(), placeholder, null));
        } else if (value instanceof Value.FilePath file) {
            return List.of(substituted(file.path(), placeholder, null));
        }
        Doubt cause = value.doubt();
        // No DataFrame is written into SQL, so one that seems to be is what its count() gave.
        Doubt.Shape shape = value.isRows()
                ? Doubt.Shape.LITERAL
                : UnknownValue.natureOf(value).shape();
        Doubt doubt = cause != null
                ? new Doubt(false, cause.remedy(), shape, cause.key(), value.isDated())
                : new Doubt(
                        false,
                        (value.lineage().isForeign()
                                        ? "It comes from code that is not among the scanned sources. "
                                        : "`" + label + "` is known only when the code runs. ")
                                + TRACE,
                        shape,
                        null,
                        value.isDated());
        return List.of(substituted(placeholder(label), placeholder, doubt));
    }

    /** All of a text at one placeholder. Each doubt stays with its own part, and edits can go only around the whole. */
    private static List<Piece> standingAt(Piece place, Text text) {
        if (text.isKnown() || text.pieces.size() == 1) {
            return List.of(substituted(text.value, place, text.doubt()));
        }
        List<Piece> parts = new ArrayList<>(text.pieces.size());
        for (Piece piece : text.pieces) {
            boolean first = parts.isEmpty();
            boolean last = parts.size() == text.pieces.size() - 1;
            parts.add(substituted(piece.value(), place, piece.doubt())
                    .escapedBy(added -> (added.endsWith(".") ? first : last) ? added : null));
        }
        return parts;
    }

    private static boolean isPlainLiteral(Value value) {
        return value instanceof Constant
                || (value instanceof Text text && text.isKnown() && text.value.matches("[ -&(-\\[\\]-~]*+"));
    }

    public static String placeholder(String label) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < label.length() && name.length() < LONGEST_LABEL; i++) {
            char c = label.charAt(i);
            if (c < 128 && (Character.isLetterOrDigit(c) || c == '.' || c == '_')) {
                name.append(c);
            } else if (!name.isEmpty() && name.charAt(name.length() - 1) != '_') {
                name.append('_');
            }
        }
        while (!name.isEmpty() && name.charAt(name.length() - 1) == '_') {
            name.setLength(name.length() - 1);
        }
        return "${" + (name.isEmpty() ? "value" : name) + "}";
    }

    private static Piece substituted(String value, Piece place, @Nullable Doubt doubt) {
        return new Piece(Kind.SUBSTITUTED, value, place.origin(), place.from(), place.to(), place.escape(), doubt);
    }

    public static Piece place(ParsedCell code, Expr site, boolean takesPrefix) {
        return place(code.text(), site.start(), site.end(), takesPrefix ? AS_PREFIX : Escape.REFUSED);
    }

    public static Piece place(MappedText origin, int from, int to, Escape escape) {
        return new Piece(Kind.SUBSTITUTED, "", origin, from, to, escape, null);
    }
}
