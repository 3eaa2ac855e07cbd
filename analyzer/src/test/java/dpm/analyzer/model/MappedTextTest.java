package dpm.analyzer.model;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.model.MappedText.Escape;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Stacks layers of a small string syntax, in which {@code \n} is a line break and {@code \\} a backslash. */
class MappedTextTest {
    private static final Escape ESCAPE = text -> text.replace("\\", "\\\\").replace("\n", "\\n");

    @Property(tries = 500, seed = "20250205")
    void anEditThroughAnyNumberOfLayersIsTheSameEditOfTheInnermostText(@ForAll long seed) {
        Random random = new Random(seed);
        int layers = 1 + random.nextInt(3);
        String inner = text(random, 20);
        String addition = text(random, 4);
        int from = random.nextInt(inner.length() + 1);
        int to = from + random.nextInt(inner.length() - from + 1);
        String file = encode(inner, layers);
        MappedText mapped = decode(file, layers);

        assertThat(mapped.text()).isEqualTo(inner);
        assertThat(apply(file, mapped.replace(from, to, addition).orElseThrow()))
                .isEqualTo(encode(inner.substring(0, from) + addition + inner.substring(to), layers));
        String inserted = encode(inner.substring(0, from) + addition + inner.substring(from), layers);
        assertThat(apply(file, mapped.insertBefore(from, addition).orElseThrow()))
                .isEqualTo(inserted);
        assertThat(apply(file, mapped.insertAfter(from, addition).orElseThrow()))
                .isEqualTo(inserted);
    }

    @Property(tries = 500, seed = "20250205")
    void aSpanCoversExactlyWhatARangeWasDecodedFrom(@ForAll long seed) {
        Random random = new Random(seed);
        int layers = 1 + random.nextInt(3);
        String inner = "a" + text(random, 20);
        int from = random.nextInt(inner.length());
        int to = from + 1 + random.nextInt(inner.length() - from);
        String file = encode(inner, layers);
        String expected = inner.substring(from, to);
        for (int i = 0; i < layers; i++) {
            expected = ESCAPE.apply(expected);
        }

        Span span = decode(file, layers).span(from, to);

        assertThat(file.substring(span.start(), span.end())).isEqualTo(expected);
        assertThat(decode(file, layers).slice(from, to).span()).isEqualTo(span);
    }

    @Example
    void aSubstitutedValueIsNeverEditedButTextGoesBesideIt() {
        String file = "from ${db}.t";
        MappedText root = MappedText.ofFile("a", file);
        MappedText mapped = new MappedText.Builder()
                .copy(root, 0, 5, Escape.VERBATIM)
                .substituted("sales", root, 5, 10, Escape.VERBATIM, null)
                .copy(root, 10, 12, Escape.VERBATIM)
                .build();

        assertThat(mapped.replace(5, 10, "x")).isEmpty();
        assertThat(mapped.insertBefore(7, "x")).isEmpty();
        assertThat(apply(file, mapped.insertBefore(5, "main.").orElseThrow())).isEqualTo("from main.${db}.t");
        assertThat(mapped.isComputed(0, 5)).isFalse();
        assertThat(mapped.isComputed(4, 6)).isTrue();
    }

    @Example
    void aRangeThatIsWrittenInTwoPlacesIsNotReplaced() {
        MappedText root = MappedText.ofFile("a", "'ab' + 'cd'");
        MappedText mapped = new MappedText.Builder()
                .append(root.slice(1, 3))
                .append(root.slice(8, 10))
                .build();

        assertThat(mapped.replace(1, 3, "x")).isEmpty();
        assertThat(mapped.replace(2, 4, "x")).contains(new Edit(new Span("a", 8, 10), "x"));
    }

    private static String text(Random random, int longest) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(longest + 1), 0, 6).forEach(i -> text.append("ané \n\\".charAt(i)));
        return text.toString();
    }

    private static String encode(String text, int layers) {
        return layers == 0 ? text : "<" + ESCAPE.apply(encode(text, layers - 1)) + ">";
    }

    private static MappedText decode(String file, int layers) {
        if (layers == 0) {
            return MappedText.ofFile("a", file);
        }
        MappedText outer = decode(file, layers - 1);
        MappedText.Builder inner = new MappedText.Builder();
        int from = 1;
        for (int i = outer.text().indexOf('\\'); i >= 0; i = outer.text().indexOf('\\', from)) {
            String value = outer.text().charAt(i + 1) == 'n' ? "\n" : "\\";
            inner.copy(outer, from, i, ESCAPE).decoded(value, outer, i, i + 2, ESCAPE);
            from = i + 2;
        }
        return inner.copy(outer, from, outer.length() - 1, ESCAPE).build();
    }

    private static String apply(String file, Edit edit) {
        return file.substring(0, edit.span().start())
                + edit.replacement()
                + file.substring(edit.span().end());
    }
}
