@import dpm.analyzer.engine.PipelineResult.Change
@import dpm.analyzer.engine.PipelineResult.Lineage
@import dpm.analyzer.model.finding.SignedOff
@import dpm.analyzer.model.finding.Verdict
@import dpm.analyzer.report.ReportTotals
@import dpm.web.report.PipelineSection
@import dpm.web.report.Runbook
@import java.util.List
@param PipelineSection section
@param boolean several
!{List<Lineage> reads = section.reads();}
!{List<Runbook.Step> steps = section.runbook();}
!{int total = section.pipeline().lineage().size();}
!{boolean migrated = section.verdict() == Verdict.MIGRATED;}
<section class="card pipeline" id="${section.anchor()}">
<a class="up" href="#pipelines">All pipelines</a>
<h2>${section.name()} @template.report.verdict(section.verdict())</h2>
<p class="muted">@if(several)${section.findings().repository().name()} · @endif${ReportTotals.count(section.pipeline().datasets().size(), "dataset")} in ${ReportTotals.count(section.pipeline().files().size(), "file")} · publishes to <code>${section.publishesTo()}</code> · settings: ${section.origin()}@if(section.progress().owner() != null) · owner: ${section.progress().owner()}@endif@if(section.progress().migration() != null) · migration: ${section.progress().migration()}@endif</p>
<ul>
@for(String reason : section.pipeline().reasons())
<li>@template.report.prose(reason)</li>
@endfor
@for(SignedOff one : section.signedOff())
<li><code>${one.finding().rule().label()}</code> at ${section.findings().repository().place(one.finding())} was signed off ${one.signOff().describe()}</li>
@endfor
</ul>
<p><b>Next:</b> @template.report.prose(section.progress().next().sentence())</p>
@template.report.findings(section.findings())
@if(total > 0)
<details open="${!migrated && section.readsThat(Change.CHANGES) > 0}">
<summary>Lineage <span class="muted">${ReportTotals.count(total, "read")}@if(!migrated): ${section.readsThat(Change.CHANGES)} changing, ${section.readsThat(Change.UNKNOWN)} unknown@endif</span></summary>
<table class="lineage">
<thead><tr><th>Dataset</th><th>Reads</th>@if(migrated)<th>Table</th>@else<th>Before</th><th>After</th><th>Change</th>@endif</tr></thead>
<tbody>
@for(Lineage read : reads)
<tr><td>${read.dataset()}</td><td data-label="Reads">${read.reference()}<br><small class="muted">${section.findings().repository().place(read.at())}</small></td>@if(migrated)<td data-label="Table">${read.after()}</td>@else<td data-label="Before">${read.before()}</td><td data-label="After">${read.after()}</td><td><span class="badge ${read.change().label()}">${read.change().label()}</span>@if(read.inCycle()) <span class="badge error">cycle</span>@endif</td>@endif</tr>
@endfor
</tbody>
</table>
@if(reads.size() < total)
<p class="muted">${ReportTotals.count(total - reads.size(), "more read")} without a change. <code>--all</code> lists them.</p>
@endif
</details>
@endif
@if(!steps.isEmpty())
<details open>
<summary>Runbook <span class="muted">run in the repository, with the flags of this scan</span></summary>
<ol class="runbook">
@for(Runbook.Step step : steps)
<li>@template.report.prose(step.text())@if(step.command() != null)<pre>${step.command()}</pre>@endif</li>
@endfor
</ol>
</details>
@endif
</section>
