package dpm.web.page;

import dpm.analyzer.rules.registry.RulePage;
import dpm.web.http.HttpProblem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.Node;

/** A rule's page as HTML, without its title. */
public record RuleText(RulePage rule, String html) {
    private static final Pattern FIX_SECTION = Pattern.compile("(?ms)^## Fix\\R(.*?)(?=^## |\\z)");
    private static final Pattern WRAPPED_LINE = Pattern.compile("(?<=\\S)\\R(?=[\\p{L}`])");

    static RuleText of(String id) {
        return of(id, false);
    }

    /** Only the section that says what to do about a finding. */
    public static RuleText options(String id) {
        return of(id, true);
    }

    private static RuleText of(String id, boolean optionsOnly) {
        RulePage rule = RulePage.find(id).orElseThrow(() -> HttpProblem.notFound("There is no rule `" + id + "`."));
        Matcher fix = FIX_SECTION.matcher(rule.markdown());
        Node document = Markdown.parse(optionsOnly && fix.find() ? withControls(fix.group(1)) : rule.markdown());
        if (document.getFirstChild() instanceof Heading title) {
            title.unlink();
        }
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(Link link) {
                relink(link);
            }

            @Override
            public void visit(Code code) {
                dpm.web.http.Link page = CommandPages.of(code.getLiteral());
                if (page != null) {
                    Link link = new Link(page.toString(), null);
                    code.insertBefore(link);
                    link.appendChild(code);
                }
            }
        });
        return new RuleText(rule, Markdown.html(document));
    }

    /** Beside a finding, the page's flags become the app's controls. */
    private static String withControls(String markdown) {
        if (markdown.contains("```")) {
            return markdown;
        }
        return WRAPPED_LINE
                .matcher(markdown)
                .replaceAll(" ")
                .lines()
                .map(line -> AppAdvice.parts(line).stream()
                        .map(part -> part.code() ? "`" + part.text() + "`" : part.text())
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("\n"));
    }

    /** Other rules have pages here. The rest of the manual does not, so a link to it becomes its text. */
    private static void relink(Link link) {
        String other = link.getDestination().replaceFirst("\\.md(#.*)?$", "");
        if (RulePage.find(other).isPresent()) {
            link.setDestination(PageLinks.rule(other).toString());
        } else if (!link.getDestination().startsWith("https://")) {
            while (link.getFirstChild() != null) {
                link.insertBefore(link.getFirstChild());
            }
            link.unlink();
        }
    }
}
