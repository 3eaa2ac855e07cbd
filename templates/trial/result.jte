@import dpm.analyzer.model.finding.Finding
@import dpm.analyzer.model.finding.Phase
@import dpm.web.page.TryResult
@param TryResult trial
<div id="trial-problem" hx-swap-oob="innerHTML"></div>
@if(trial.pipeline() == null)
    <div class="notice warning"><p>This code defines no dataset, so it is not judged as a pipeline. Check the language, and include a <code>CREATE LIVE TABLE</code> statement or a <code>dlt.table</code> function.</p></div>
@endif
@if(trial.pipeline() != null || !trial.findings().isEmpty())
    <section class="panel">
        <header>
            <h2>${dpm.analyzer.report.ReportTotals.count(trial.findings().size(), "finding")}@if(trial.pipeline() != null) @template.parts.verdict(trial.pipeline().verdict())@endif</h2>
            @if(trial.pipeline() != null)<span class="muted">@template.parts.prose(String.join(" ", trial.pipeline().reasons()))</span>@endif
        </header>
        <ul class="rows findings">
            @for(Finding finding : trial.findings().subList(0, Math.min(200, trial.findings().size())))
                <li>
                    <span>@template.parts.severity(finding.severity())</span>
                    <span class="muted">line ${finding.location().line()}</span>
                    <a href="${dpm.web.page.PageLinks.rule(finding.rule().label())}">${finding.rule().label()}</a>
                    <p>@template.parts.prose(trial.message(finding))</p>
                </li>
            @endfor
            @if(trial.findings().size() > 200)<li class="muted">Upload the file to see the rest.</li>@endif
        </ul>
    </section>
@endif
@for(TryResult.Rewrite rewrite : trial.rewrites())
    <section class="panel">
        <header>
            <h2>${rewrite.phase() == Phase.PREPARE ? "Prepare" : "Modernize"} <span class="muted">${rewrite.phase() == Phase.MODERNIZE ? "only after migration" : "fixes " + dpm.analyzer.report.ReportTotals.count(rewrite.fixed(), "finding") + (!rewrite.remaining().isEmpty() ? "; " + rewrite.remaining().size() + (rewrite.remaining().size() == 1 ? " remains" : " remain") : "")}</span></h2>
            <button type="button" data-copy="${rewrite.code()}">Copy the code</button>
        </header>
        @template.parts.snippet(rewrite.diff())
        @if(!rewrite.remaining().isEmpty())
            <div class="foot remaining">
                <strong>Still to settle in the rewritten code</strong>
                @template.parts.sentences(sentences = rewrite.remaining().stream().map(left -> "Line " + left.location().line() + ", " + left.severity().label() + ": " + trial.message(left) + (left.fix() == null || left.fix().isSafe() ? "" : " Tick “Also make unsafe fixes” to see its fix.")).toList(), most = 5)
            </div>
        @endif
        <details class="foot">
            <summary>The whole rewritten code</summary>
            <pre><code class="language-${rewrite.diff().hunks().isEmpty() ? "plain" : rewrite.diff().hunks().get(0).language()}">${rewrite.code()}</code></pre>
        </details>
    </section>
@endfor
