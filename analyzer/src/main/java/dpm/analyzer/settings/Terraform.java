package dpm.analyzer.settings;

import java.util.List;
import java.util.function.Predicate;

/** Reads the pipelines and jobs of Terraform configurations. */
final class Terraform {
    static Declarations read(List<String> files, Locator locator, Options options, Predicate<String> excluded) {
        return Declarations.empty();
    }
}
