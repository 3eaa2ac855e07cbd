package dpm.web.page;

import java.util.List;
import java.util.Map;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** Markdown as a part of a page. Any HTML in it stays text. */
public final class Markdown {
    private static final List<Extension> TABLES = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(TABLES).build();
    private static final TextContentRenderer TEXT =
            TextContentRenderer.builder().build();
    private static final HtmlRenderer HTML = HtmlRenderer.builder()
            .extensions(TABLES)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .attributeProviderFactory(context -> Markdown::label)
            .build();

    private Markdown() {}

    public static Node parse(String markdown) {
        return PARSER.parse(markdown);
    }

    public static String html(Node document) {
        return HTML.render(document);
    }

    /** On a phone a row's cells stand below one another, so each needs the heading of its column. */
    private static void label(Node node, String tag, Map<String, String> attributes) {
        if (node instanceof TableCell cell && !cell.isHeader()) {
            TableBlock table = (TableBlock) cell.getParent().getParent().getParent();
            Node heading = table.getFirstChild().getFirstChild().getFirstChild();
            for (Node before = cell.getPrevious(); before != null; before = before.getPrevious()) {
                heading = heading.getNext();
            }
            StringBuilder text = new StringBuilder();
            for (Node part = heading.getFirstChild(); part != null; part = part.getNext()) {
                TEXT.render(part, text);
            }
            attributes.put("data-label", text.toString());
        }
    }
}
