package dpm.analyzer.settings.dpmyml;

import dpm.analyzer.model.InputException;
import dpm.analyzer.model.Span;
import dpm.analyzer.settings.YamlReader;
import dpm.analyzer.source.DataNode;
import dpm.analyzer.source.DataNode.Entry;
import dpm.analyzer.source.MalformedFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Changes values in a YAML file, and leaves its comments and layout as they are. A place is a list of keys and indexes,
 * and a value is made of texts, numbers, lists and maps.
 */
public final class YamlEditor {
    private final String path;
    private final String lineEnd;
    private String text;
    private DataNode root;

    /** Each method throws {@link InputException} if the file cannot be changed in place. */
    public YamlEditor(String path, String text) {
        this.path = path;
        this.lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        this.text = text;
        DataNode parsed = parse(text);
        if (parsed == null) {
            throw new InputException(path + " has a key twice or a second document, and cannot be changed in place.");
        }
        this.root = parsed;
    }

    public String text() {
        return text;
    }

    DataNode at(List<?> place) {
        DataNode node = root;
        for (Object step : place) {
            node = step instanceof Integer index ? node.items().get(index) : node.get((String) step);
        }
        return node;
    }

    /** Sets a key of the map at this place. */
    void put(List<?> place, String key, Object value) {
        DataNode map = at(place);
        if (plain(map.get(key)).equals(plain(value))) {
            return;
        }
        Entry own = map.entry(key);
        String edited = own != null && own.at().start() >= map.at().start()
                ? withValue(own, value)
                : withEntry(map, key, value);
        accept(edited, place, key, value);
    }

    /** Sets a text below these keys, and makes the maps that are missing on the way. */
    public void putBelow(List<String> keys, String key, String value) {
        if (keys.isEmpty() || !at(keys).entries().isEmpty()) {
            put(keys, key, value);
            return;
        }
        Object nested = Map.of(key, value);
        int last = keys.size() - 1;
        for (; last > 0 && at(keys.subList(0, last)).entries().isEmpty(); last--) {
            nested = Map.of(keys.get(last), nested);
        }
        put(keys.subList(0, last), keys.get(last), nested);
    }

    /** Adds to the list under a key of the root. A single text counts as a list of one. */
    void append(String key, List<?> items) {
        DataNode list = root.get(key);
        if (list.items().isEmpty()) {
            put(
                    List.of(),
                    key,
                    Stream.concat(Stream.ofNullable(list.text()), items.stream())
                            .toList());
            return;
        }
        String edited;
        if (text.charAt(list.at().start()) == '[') {
            int end = list.items().get(list.items().size() - 1).at().end();
            edited = replaced(end, end, ", " + inner(items));
        } else {
            int end = lastLineEnd(list.at().end());
            edited = replaced(
                    end, end, block(items, column(list.items().get(0).at().start(), '-')));
        }
        accept(
                edited,
                List.of(),
                key,
                Stream.concat(list.items().stream(), items.stream()).toList());
    }

    /** Takes a text out of such a list, as often as it is there. */
    void remove(String key, String item) {
        List<DataNode> items = root.get(key).items();
        int index = items.stream().map(DataNode::text).toList().indexOf(item);
        if (item.equals(root.get(key).text()) || (index == 0 && items.size() == 1)) {
            put(List.of(), key, List.of());
        } else if (index >= 0) {
            List<DataNode> others = new ArrayList<>(items);
            Span at = others.remove(index).at();
            String edited;
            if (text.charAt(root.get(key).at().start()) != '[') {
                edited = replaced(text.lastIndexOf(lineEnd, at.start()), lastLineEnd(at.end()), "");
            } else if (index == 0) {
                edited = replaced(at.start(), others.get(0).at().start(), "");
            } else {
                edited = replaced(others.get(index - 1).at().end(), at.end(), "");
            }
            accept(edited, List.of(), key, others);
            remove(key, item);
        }
    }

    private String withValue(Entry entry, Object value) {
        int end = entry.end();
        while (Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        boolean isCollection = value instanceof Map || (value instanceof List<?> items && !items.isEmpty());
        if (!isCollection || entry.layout() == DataNode.Layout.FLOW) {
            String list = dump(List.of(value), FlowStyle.FLOW);
            return replaced(entry.at().end(), end, ": " + list.substring(1, list.length() - 1));
        }
        int lineEnds = lastLineEnd(end);
        return replaced(
                entry.at().end(),
                lineEnds,
                ":" + text.substring(end, lineEnds)
                        + block(value, column(entry.at().start()) + 2));
    }

    private String withEntry(DataNode map, String key, Object value) {
        Map<String, Object> entry = Map.of(key, value);
        if (map.isAbsent()) {
            String before = text.stripTrailing();
            return before + block(entry, 0).substring(before.isEmpty() ? lineEnd.length() : 0) + lineEnd;
        }
        Entry last = map.entries().stream().max(Comparator.comparing(Entry::at)).orElse(null);
        if (last == null) {
            return replaced(map.at().end() - 1, map.at().end() - 1, inner(entry));
        }
        if (last.layout() == DataNode.Layout.FLOW) {
            return replaced(last.end(), last.end(), ", " + inner(entry));
        }
        int end = lastLineEnd(map.at().end());
        return replaced(end, end, block(entry, column(last.at().start())));
    }

    /** With anchors, an edit could reach other places or miss its own, so the result is read back. */
    private void accept(String edited, List<?> place, String key, Object value) {
        DataNode after = parse(edited);
        if (after == null || !plain(after).equals(expected(plain(root), place, key, value))) {
            int line = (int) text.chars()
                            .limit(at(place).at().start())
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            throw new InputException(path + ":" + line + ": `" + key + "` cannot be set here without changing other"
                    + " settings, as with an anchor or alias. Write the entry out, and try again.");
        }
        text = edited;
        root = after;
    }

    private static Object expected(Object before, List<?> place, String key, Object value) {
        if (before instanceof List<?> items) {
            List<Object> copy = new ArrayList<>(items);
            int index = (Integer) place.get(0);
            copy.set(index, expected(copy.get(index), place.subList(1, place.size()), key, value));
            return copy;
        }
        Map<Object, Object> copy = new HashMap<>(before instanceof Map<?, ?> map ? map : Map.of());
        if (place.isEmpty()) {
            copy.put(key, plain(value));
        } else {
            copy.compute(place.get(0), (step, inner) -> expected(inner, place.subList(1, place.size()), key, value));
        }
        return copy;
    }

    /** A node or a value as lists, maps and optional texts, which compare without their positions. */
    private static Object plain(Object value) {
        if (value instanceof DataNode.Mapping map) {
            return map.entries().stream().collect(Collectors.toMap(Entry::key, entry -> plain(entry.value())));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, entry -> plain(entry.getValue())));
        }
        if (value instanceof DataNode.Sequence list) {
            return plain(list.items());
        }
        if (value instanceof List<?> items) {
            return items.stream().map(YamlEditor::plain).toList();
        }
        return Optional.ofNullable(value instanceof DataNode scalar ? scalar.text() : value.toString());
    }

    private @Nullable DataNode parse(String yaml) {
        try {
            return YamlReader.readStrictly(path, yaml);
        } catch (MalformedFileException e) {
            return null;
        }
    }

    /** Where the last line of a value ends. A block ends only at the next token, after any comments that go with that. */
    private int lastLineEnd(int valueEnd) {
        int end = valueEnd;
        while (end > 0) {
            int start = text.lastIndexOf('\n', end - 1) + 1;
            String line = text.substring(start, end).strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                break;
            }
            end = Math.max(0, start - 1);
        }
        int lineFeed = text.indexOf('\n', end);
        return lineFeed < 0 ? text.length() : lineFeed - (text.startsWith("\r\n", lineFeed - 1) ? 1 : 0);
    }

    private int column(int offset) {
        return offset - Math.max(text.lastIndexOf('\n', offset - 1) + 1, text.startsWith("\uFEFF") ? 1 : 0);
    }

    private int column(int offset, char before) {
        return column(text.lastIndexOf(before, offset));
    }

    private String replaced(int from, int to, String replacement) {
        return text.substring(0, from) + replacement + text.substring(to);
    }

    /** On lines of its own, each after a line end. */
    private String block(Object value, int indent) {
        return dump(value, FlowStyle.BLOCK)
                .lines()
                .map(line -> lineEnd + " ".repeat(indent) + line)
                .collect(Collectors.joining());
    }

    /** A list or map on one line, without its brackets. */
    private static String inner(Object collection) {
        String flow = dump(collection, FlowStyle.FLOW);
        return flow.substring(1, flow.length() - 1);
    }

    private static String dump(Object value, FlowStyle style) {
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(style)
                .setDereferenceAliases(true)
                .setSplitLines(false)
                .setIndicatorIndent(2)
                .setIndentWithIndicator(true)
                .build();
        return new Dump(settings).dumpToString(value).stripTrailing().stripIndent();
    }
}
