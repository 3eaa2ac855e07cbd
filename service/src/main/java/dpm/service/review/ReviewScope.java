package dpm.service.review;

import dpm.analyzer.model.finding.Phase;
import dpm.service.estate.PipelineRow;
import dpm.service.estate.ReviewItem;
import dpm.service.estate.ScanIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The part of a scan that a review page shows, and that its buttons act on. An empty text does not narrow it.
 *
 * @param path part of a file's path, in any case
 */
public record ReviewScope(Phase phase, String pipeline, String rule, String path) {
    public ReviewScope in(Phase other) {
        return new ReviewScope(other, pipeline, "", path);
    }

    public List<ReviewItem> items(ScanIndex index) {
        if (pipeline.isEmpty() && rule.isEmpty() && path.isEmpty()) {
            return index.items(phase);
        }
        List<ReviewItem> candidates = pipeline.isEmpty()
                ? index.items(phase)
                : index.pipeline(pipeline).map(PipelineRow::items).orElse(List.of());
        String wanted = path.toLowerCase(Locale.ROOT);
        List<ReviewItem> items = new ArrayList<>();
        String file = "";
        boolean fileMatches = wanted.isEmpty();
        for (ReviewItem item : candidates) {
            if (item.phase() != phase || !(rule.isEmpty() || item.rule().label().equals(rule))) {
                continue;
            }
            if (!wanted.isEmpty() && !item.path().equals(file)) {
                file = item.path();
                fileMatches = file.toLowerCase(Locale.ROOT).contains(wanted);
            }
            if (fileMatches) {
                items.add(item);
            }
        }
        return items;
    }
}
