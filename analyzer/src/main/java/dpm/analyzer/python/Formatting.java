package dpm.analyzer.python;

import dpm.analyzer.model.MappedText.Escape;
import dpm.analyzer.python.Text.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills templates: {@code str.format} and the {@code %} operator. */
final class Formatting {
    private static final Escape DOUBLE_BRACES = text -> text.replace("{", "{{").replace("}", "}}");
    private static final Escape DOUBLE_PERCENT = text -> text.replace("%", "%%");

    /** Compiled when a template is first met. */
    private static final class Syntax {
        static final Pattern FIELD =
                Pattern.compile("\\{\\{|}}|\\{([^{}!:.\\[]*+)([^{}!:]*+)(?:!(.))?(?::([^{}]*+))?}|[{}]");
        static final Pattern STEP = Pattern.compile("\\.(\\w+)|\\[([^]]+)]");
        static final Pattern PERCENT = Pattern.compile("%(?:\\(([^)]{0,200})\\))?([-+ #0-9.]{0,20})([a-zA-Z%])?");
        static final Pattern PADDED = Pattern.compile("0([1-9]\\d?)d?");
    }

    private final Interpreter run;

    Formatting(Interpreter run) {
        this.run = run;
    }

    /** A value after a field's conversion and format. Only those that names use are worked out. */
    static Value shown(Value value, char conversion, String spec) {
        if (conversion == 'r' && value instanceof Text text && spec.isEmpty()) {
            return text.value.contains("'") || text.value.contains("\\")
                    ? Unknown.from(text)
                    : text.becoming("'" + text.value + "'");
        } else if (conversion != ' ' && conversion != 's' && !(conversion == 'r' && value instanceof Constant)) {
            return Unknown.from(value);
        } else if (spec.isEmpty() || spec.equals("s") || spec.equals("d")) {
            return value;
        }
        Matcher padded = Syntax.PADDED.matcher(spec);
        if (value instanceof Constant number
                && number.kind() == Constant.Kind.INTEGER
                && number.number() >= 0
                && padded.matches()) {
            String digits = number.toString();
            return new Value.Rendered("0".repeat(Math.max(0, Integer.parseInt(padded.group(1)) - digits.length()))
                    + digits);
        }
        return Unknown.from(value);
    }

    Value format(Text template, Call call) {
        Filler filler = new Filler(template, DOUBLE_BRACES);
        Matcher field = Syntax.FIELD.matcher(template.masked());
        int automatic = 0;
        while (field.find()) {
            String key = field.group(1);
            if (key == null && field.group().length() == 1) {
                return Unknown.from(template);
            } else if (key == null) {
                filler.doubled(field.start());
                continue;
            }
            int position = key.isEmpty() ? automatic++ : isIndex(key) ? Integer.parseInt(key) : -1;
            Call.Argument argument = call.find(position, key);
            Value value = follow(argument == null ? Unknown.PLAIN : argument.value(), field.group(2), call);
            char conversion = field.group(3) == null ? ' ' : field.group(3).charAt(0);
            String spec = field.group(4) == null ? "" : field.group(4);
            String label = position >= 0 && argument != null ? argument.code().excerpt(argument.written()) : key;
            filler.fill(
                    field.start(), field.end(), Values.across(value, choice -> shown(choice, conversion, spec)), label);
        }
        return filler.finish();
    }

    private Value follow(Value start, String path, Call call) {
        Value value = start;
        for (Matcher step = Syntax.STEP.matcher(path); step.find(); ) {
            String index = step.group(2);
            value = index == null
                    ? run.attributes.get(value, step.group(1), call.site(), call.in())
                    : run.containers.index(
                            value, isIndex(index) ? Constant.of(Integer.parseInt(index)) : call.text(index), call);
        }
        return value;
    }

    private static boolean isIndex(String key) {
        return key.length() < 9 && key.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    Value percent(Text template, Value operand, Expr.Binary site, Activation in) {
        Filler filler = new Filler(template, DOUBLE_PERCENT);
        Call call = new Call(in, site, List.of(), null, false);
        Matcher field = Syntax.PERCENT.matcher(template.masked());
        int position = 0;
        while (field.find()) {
            String type = field.group(3);
            if (type == null) {
                return Unknown.from(template);
            } else if (type.equals("%")) {
                filler.doubled(field.start());
                continue;
            }
            Value value = operand;
            if (field.group(1) != null) {
                value = run.containers.index(operand, call.text(field.group(1)), call);
            } else if (operand instanceof Items items && items.shape == Expr.Shape.TUPLE) {
                value = run.containers.index(items, Constant.of(position++), call);
            }
            char conversion = "sdi".contains(type) ? ' ' : type.charAt(0);
            String spec = field.group(2);
            String label = field.group(1) != null ? field.group(1) : in.code.excerpt(site.right());
            filler.fill(
                    field.start(), field.end(), Values.across(value, choice -> shown(choice, conversion, spec)), label);
        }
        return filler.finish();
    }

    /** Copies a template from left to right, and replaces its placeholders. */
    private final class Filler {
        private final Text template;
        private final Escape escape;
        private final Text.Cursor cursor;
        private final Strings.Draft draft = run.strings.draft();
        private int copied;

        Filler(Text template, Escape escape) {
            this.template = template;
            this.escape = escape;
            this.cursor = template.new Cursor();
        }

        private List<Piece> take(int to) {
            List<Piece> pieces = new ArrayList<>();
            cursor.copy(copied, to, pieces);
            copied = Math.max(copied, to);
            pieces.replaceAll(piece -> piece.escapedBy(escape));
            return pieces;
        }

        /** The place of a range of the template, which can be edited only if it is written in one stretch. */
        private Piece place(int from, int to) {
            draft.add(take(from));
            List<Piece> pieces = take(to);
            Piece first = pieces.isEmpty() ? template.pieces.get(0) : pieces.get(0);
            int end = first.from();
            for (Piece piece : pieces) {
                if (piece.kind() == Text.Kind.SUBSTITUTED
                        || piece.from() != end
                        || !piece.origin().equals(first.origin())) {
                    return first.becoming("", first.doubt());
                }
                end = piece.to();
            }
            return new Piece(Text.Kind.DECODED, "", first.origin(), first.from(), end, first.escape(), null);
        }

        void doubled(int at) {
            Piece place = place(at, at + 2);
            String single = template.value.substring(at, at + 1);
            draft.add(List.of(new Piece(
                    place.kind(), single, place.origin(), place.from(), place.to(), place.escape(), place.doubt())));
        }

        void fill(int from, int to, Value value, String label) {
            Piece place = place(from, to);
            if (place.doubt() != null) {
                // The template is a guess, whatever goes into it.
                draft.add(List.of(place));
            }
            draft.insert(value, place, label);
        }

        Value finish() {
            draft.add(take(template.value.length()));
            return draft.finish(template.pieces.get(0));
        }
    }
}
