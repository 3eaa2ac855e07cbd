package dpm.analyzer.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dpm.analyzer.model.Edit;
import dpm.analyzer.model.MappedText;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Saves random code in each format, edits it through its map, and reads the result again. */
class NotebookEditsTest {
    private static final List<String> WORDS = List.of("a", " ", "\n", "\n\n", "\"", "\\", "\t", "é", "😀", "/", "--");

    enum Format {
        PLAIN,
        MAGIC,
        JUPYTER_LINES,
        JUPYTER_STRING
    }

    @Property(tries = 1500, seed = "20250205")
    void anEditToACellGivesThatCellEditedAndKeepsTheLineEnds(@ForAll Format format, @ForAll long seed)
            throws JsonProcessingException {
        Random random = new Random(seed);
        List<String> parts = List.of("x" + code(random), code(random), code(random) + "z");
        String code = String.join("", parts);
        String addition = code(random);
        String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
        String path = format.name().startsWith("JUPYTER") ? "n.ipynb" : "n.sql";
        String saved = (random.nextBoolean() ? "\uFEFF" : "")
                + save(format, code + "\nend", random).replace("\n", lineEnd);
        MappedText cell = cell(path, saved);
        int from = parts.get(0).length();
        int to = from + parts.get(1).length();

        Edit edit = (from == to && random.nextBoolean()
                        ? cell.insertAfter(from, addition)
                        : cell.replace(from, to, addition))
                .orElseThrow();
        String edited = saved.substring(0, edit.span().start())
                + edit.replacement()
                + saved.substring(edit.span().end());

        assertThat(cell.text()).isEqualTo(code + "\nend");
        assertThat(cell(path, edited).text()).isEqualTo(parts.get(0) + addition + parts.get(2) + "\nend");
        assertThat(edited.replace(lineEnd, "")).doesNotContain("\r", "\n");
    }

    private static MappedText cell(String path, String text) {
        SourceFile file = new Sources(MemoryTree.ofText(Map.of(path, text))).file(path);
        assertThat(file.gaps()).isEmpty();
        assertThat(file.cells()).hasSize(1);
        return file.cells().get(0).code();
    }

    private static String code(Random random) {
        return random.ints(random.nextInt(6), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining());
    }

    private static String save(Format format, String code, Random random) throws JsonProcessingException {
        if (format == Format.PLAIN) {
            return code;
        }
        if (format == Format.MAGIC) {
            String blank = random.nextBoolean() ? "-- MAGIC" : "-- MAGIC ";
            return "-- Databricks notebook source\n-- MAGIC %sql\n"
                    + code.lines()
                            .map(line -> line.isEmpty() ? blank : "-- MAGIC " + line)
                            .collect(Collectors.joining("\n"));
        }
        Object source = format == Format.JUPYTER_STRING ? code : List.of(code.split("(?<=\n)", -1));
        return JsonMapper.builder()
                .configure(JsonWriteFeature.ESCAPE_NON_ASCII, random.nextBoolean())
                .configure(JsonWriteFeature.ESCAPE_FORWARD_SLASHES, random.nextBoolean())
                .build()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(Map.of("cells", List.of(Map.of("cell_type", "code", "source", source))))
                .replace("\r\n", "\n");
    }
}
