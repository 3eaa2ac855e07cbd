package dpm.cli;

import dpm.analyzer.model.InputException;
import dpm.analyzer.rules.RulePage;
import java.util.Iterator;

/** The ids of the rules, as flags take them and shells complete them. */
final class Rules implements Iterable<String> {
    static RulePage page(String id) {
        return RulePage.find(id)
                .orElseThrow(() -> new InputException(
                        "There is no rule '" + id + "'. The rules are " + String.join(", ", new Rules()) + "."));
    }

    @Override
    public Iterator<String> iterator() {
        return RulePage.all().stream().map(RulePage::id).iterator();
    }
}
