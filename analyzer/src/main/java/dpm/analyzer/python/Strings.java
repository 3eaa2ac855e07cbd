package dpm.analyzer.python;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.MappedText.Escape;
import dpm.analyzer.model.WrittenName;
import dpm.analyzer.python.Text.Kind;
import dpm.analyzer.python.Text.Piece;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds strings from literals, f-strings and {@code +}, and decides where each piece may be edited. */
final class Strings {
    private static final int LONGEST_LABEL = 40;

    /** Puts a qualifier before an expression. Nothing else can be written beside one. */
    private static final Escape AS_PREFIX = text -> {
        String written = new Quoting('"', false, false, false).apply(text);
        return text.endsWith(".") ? "\"" + written + "\" + " : null;
    };

    private final Interpreter run;

    Strings(Interpreter run) {
        this.run = run;
    }

    /** The alternatives of a string under construction. */
    final class Draft {
        private List<List<Piece>> versions = new ArrayList<>(List.of(new ArrayList<>(2)));
        private long length;
        private boolean tooMany;

        void add(List<Piece> pieces) {
            for (List<Piece> version : versions) {
                version.addAll(pieces);
            }
            for (Piece piece : pieces) {
                length += piece.value().length();
            }
            run.budget.spend(pieces.size() * versions.size() / 4);
        }

        /** Adds what each alternative of the value becomes at a placeholder. */
        void insert(Value value, Piece placeholder, String label) {
            List<Value> choices = Values.choices(value);
            if (choices.size() == 1) {
                add(embedded(value, placeholder, label));
            } else if (choices.size() * versions.size() > Limits.ALTERNATIVES) {
                tooMany |= choices.stream().anyMatch(choice -> choice instanceof Text text && text.isFragment());
                add(embedded(Unknown.PLAIN, placeholder, label));
            } else {
                List<List<Piece>> before = versions;
                List<List<Piece>> after = new ArrayList<>();
                long longest = length;
                long start = length;
                for (Value choice : choices) {
                    versions = new ArrayList<>();
                    before.forEach(version -> versions.add(new ArrayList<>(version)));
                    length = start;
                    add(embedded(choice, placeholder, label));
                    longest = Math.max(longest, length);
                    after.addAll(versions);
                }
                versions = after;
                length = longest;
            }
        }

        Value finish(Piece ifEmpty) {
            if (length > Limits.TEXT_LENGTH || tooMany) {
                return Unknown.PLAIN;
            }
            run.budget.spend((int) (length * versions.size() / 64));
            List<Value> texts = new ArrayList<>(versions.size());
            for (List<Piece> version : versions) {
                texts.add(new Text(version.isEmpty() ? List.of(ifEmpty.becoming("", ifEmpty.doubt())) : version));
            }
            return Values.either(texts);
        }
    }

    Draft draft() {
        return new Draft();
    }

    Value evaluate(Expr.Str string, Activation in) {
        if (string.parts().size() == 1 && string.parts().get(0) instanceof Expr.Chunk only) {
            return new Text(Escapes.decode(in.code.text(), only));
        }
        return parts(string.parts(), string, in);
    }

    private Value parts(List<Expr.Part> parts, Expr whole, Activation in) {
        Draft draft = new Draft();
        for (Expr.Part part : parts) {
            if (part instanceof Expr.Chunk chunk) {
                draft.add(Escapes.decode(in.code.text(), chunk));
            } else if (part instanceof Expr.Field field) {
                boolean outer = in.inField;
                in.inField = true;
                Value value = run.expressions.evaluate(field.value(), in);
                Value format = field.format().isEmpty() ? null : parts(field.format(), whole, in);
                in.inField = outer;
                String spec = format == null ? "" : format instanceof Text text ? text.value : "?";
                Value shown = Values.across(value, choice -> Formatting.shown(choice, field.conversion(), spec));
                Piece placeholder = place(in.code.text(), field.start(), field.end(), field.quoting());
                draft.insert(shown, placeholder, shown instanceof Text ? "" : in.code.excerpt(field.value()));
            }
        }
        return draft.finish(place(in.code, whole, false));
    }

    Value concatenate(Expr.Binary sum, Value left, Value right, boolean inPlace, Activation in) {
        Draft draft = new Draft();
        draft.add(atSite(left, in.code, sum.left(), !inPlace && !in.inField, true));
        draft.add(atSite(right, in.code, sum.right(), !in.inField, true));
        return draft.finish(place(in.code, sum, false));
    }

    /** The names that an argument may supply. Each can be edited only through what is written at the call. */
    List<WrittenName> names(Call.Argument argument) {
        List<WrittenName> names = new ArrayList<>(1);
        for (Value choice : Values.choices(argument.value())) {
            if (!choice.equals(Constant.NONE)) {
                Text text = new Text(atSite(choice, argument.code(), argument.written(), argument.direct(), false));
                names.add(WrittenName.parse(run.configuration.substituted(text).mapped(), argument.span()));
            }
        }
        return names;
    }

    /** Any value as a string, which is a placeholder if it is unknown. */
    static Text asText(Value value, Code code, Expr at) {
        return value instanceof Text text ? text : new Text(embedded(value, place(code, at, false), code.excerpt(at)));
    }

    private static List<Piece> atSite(Value value, Code code, Expr site, boolean takesPrefix, boolean keepFragment) {
        if (value instanceof Text text && isSpelledOut(site) && text.isWrittenWithin(code, site)) {
            return text.pieces;
        }
        Piece place = place(code, site, takesPrefix && bindsAsTightlyAsPlus(site));
        if (value instanceof Text text && !keepFragment) {
            return List.of(substituted(text.value, place, text.doubt));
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
    private static List<Piece> embedded(Value value, Piece placeholder, String label) {
        if (value instanceof Text text) {
            return text.isFragment() ? text.pieces : List.of(substituted(text.value, placeholder, text.doubt));
        } else if (value instanceof Constant constant) {
            return List.of(substituted(constant.toString(), placeholder, null));
        } else if (value instanceof Value.Rendered number) {
            return List.of(substituted(number.digits(), placeholder, null));
        } else if (value instanceof Value.FilePath file) {
            return List.of(substituted(file.path(), placeholder, null));
        }
        Doubt cause = Values.doubt(value);
        String remedy = cause != null
                ? cause.remedy()
                : "`" + label + "` is known only when the code runs. Give it a literal value, or take it from the"
                        + " pipeline's configuration and pass that with `--conf`.";
        return List.of(substituted(placeholder(label), placeholder, new Doubt(false, remedy)));
    }

    static String placeholder(String label) {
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

    static Piece place(Code code, Expr site, boolean takesPrefix) {
        return place(code.text(), site.start(), site.end(), takesPrefix ? AS_PREFIX : Escape.REFUSED);
    }

    static Piece place(MappedText origin, int from, int to, Escape escape) {
        return new Piece(Kind.SUBSTITUTED, "", origin, from, to, escape, null);
    }
}
