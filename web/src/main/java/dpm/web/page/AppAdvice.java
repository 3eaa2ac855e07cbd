package dpm.web.page;

import dpm.analyzer.report.Message;
import dpm.migration.plan.Waiver;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Messages are worded for the command line, and the journal stores them so. On a page, a flag becomes the control that
 * stands for it. Names in backticks are the user's text, and stay.
 */
public final class AppAdvice {
    private record Wording(Pattern flag, String control) {
        Wording(String flag, String control) {
            this(Pattern.compile(flag.replace("--", "(?<![\\w-])--") + "(?![\\w-])"), control);
        }
    }

    private static final Pattern QUOTED_FLAG = Pattern.compile("--[a-z][a-z-]+(?:[ =](.*))?");
    private static final Pattern SIGN_OFF = Pattern.compile("\\b[Rr]un `dpm sign-off`");
    private static final String TRUST = "list it under `trusted_modules`";
    private static final List<Wording> WORDINGS = wordings();

    private AppAdvice() {}

    private static List<Wording> wordings() {
        List<Wording> all = new ArrayList<>(List.of(
                new Wording("(?:--var \\S+ )+or (--catalog|--schema)", "$1"),
                new Wording("\\bPass --var", "Start dpm with --var"),
                new Wording("\\bpass --migrated", "set the Mode field to Default"),
                new Wording("\\bPass --migrated", "Set the Mode field to Default"),
                new Wording("--migrated", "the Mode field"),
                new Wording("--catalog and --schema", "the Catalog and Schema fields"),
                new Wording("--catalog", "the Catalog field"),
                new Wording("--schema", "the Schema field"),
                new Wording("--spark-catalog", "the Spark catalog field"),
                new Wording("--conf", "the Configuration field"),
                new Wording("--name", "the Name field"),
                new Wording("--to", "the Clone field"),
                new Wording("--keep-going", "“" + PageWording.KEEP_GOING + "”"),
                new Wording("--skip-first-update", "“" + PageWording.SKIP_FIRST_UPDATE + "”"),
                new Wording("--force", "the box ticked that says so"),
                new Wording(" \\(--timeout\\)", "")));
        for (Waiver waiver : Waiver.values()) {
            all.add(new Wording(waiver.flag(), "“" + PageWording.consent(waiver) + "”"));
        }
        String field = "(?= the [A-Z][\\w ]{1,20} fields?\\b)";
        all.addAll(List.of(
                new Wording("(^|\\b(?:it|that|one|catalog|value|keys|result)) (?:as|with)" + field, "$1 in"),
                new Wording("\\bpass" + field, "fill in"),
                new Wording("\\bPass" + field, "Fill in"),
                new Wording("\\bpass(?= (?:it|that|its value|the result) in the [A-Z])", "enter"),
                new Wording("\\bPass(?= (?:it|that|its value|the result) in the [A-Z])", "Enter"),
                new Wording("^(\\W*)the(?= [A-Z][\\w ]{1,20} field must)", "$1The")));
        return List.copyOf(all);
    }

    public static List<Message.Part> parts(String sentence) {
        List<Message.Part> parts = Message.parts(
                SIGN_OFF.matcher(sentence.replace(TRUST, "choose “Trust” on the pipeline's page, or " + TRUST))
                        .replaceAll(found ->
                                (found.group().startsWith("R") ? "Choose" : "choose") + " “Sign off” on the finding"));
        if (!sentence.contains("--")) {
            return parts;
        }
        List<Message.Part> shown = new ArrayList<>();
        StringBuilder prose = new StringBuilder();
        for (Message.Part part : parts) {
            Matcher flag = QUOTED_FLAG.matcher(part.text());
            if (!part.code()) {
                prose.append(part.text());
            } else if (flag.matches() && hasControl(part.text())) {
                prose.append(part.text().split("[ =]", -1)[0]);
                if (part.text().startsWith("--conf ")) {
                    String before = ", as ";
                    for (String entry : flag.group(1).split(" --conf ", -1)) {
                        flush(prose.append(before), shown);
                        shown.add(new Message.Part(entry, true));
                        before = " and ";
                    }
                }
            } else {
                flush(prose, shown);
                shown.add(part);
            }
        }
        flush(prose, shown);
        return shown;
    }

    private static boolean hasControl(String flag) {
        return WORDINGS.stream()
                .anyMatch(wording -> wording.flag().matcher(flag).lookingAt());
    }

    private static void flush(StringBuilder prose, List<Message.Part> shown) {
        String text = prose.toString();
        for (Wording wording : WORDINGS) {
            text = wording.flag().matcher(text).replaceAll(wording.control());
        }
        shown.add(new Message.Part(text, false));
        prose.setLength(0);
    }
}
