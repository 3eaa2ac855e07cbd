@import dpm.analyzer.engine.PipelineResult.Change
@import dpm.analyzer.model.finding.Severity
@import dpm.analyzer.model.finding.Verdict
@import dpm.analyzer.report.Report
@import dpm.analyzer.report.ScannedRepository
@import dpm.analyzer.report.ReportTotals
@import dpm.web.report.FindingList
@import dpm.web.report.PipelineSection
@import dpm.web.report.ReportPage
@param ReportPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Publishing mode report · DPM Assistant</title>
@template.report.style()
</head>
<body>
<header id="top">
<p class="brand">DPM Assistant</p>
<h1>Publishing mode report</h1>
<p class="muted"><time>${page.date().toString()}</time> · ${page.tally().sentence()}</p>
@if(!page.report().failures().isEmpty())
<p class="alert">This report is incomplete: ${page.report().failures().size()} of the repositories could not be scanned.</p>
@endif
</header>
<main>
@if(page.pipelines().isEmpty())
<p class="card">No settings file declares a pipeline, and no file defines a dataset. Check the path, <code>.gitignore</code> and <code>exclude</code> in <code>dpm.yml</code>.</p>
@else
<section class="card" aria-label="Pipelines by verdict">
<div class="stack" aria-hidden="true">
@for(Verdict verdict : ReportTotals.WORST_FIRST)
@if(page.tally().with(verdict) > 0)
<span class="${verdict.label()}" style="flex-grow:${page.tally().with(verdict)}"></span>
@endif
@endfor
</div>
<ul class="totals">
@for(Verdict verdict : ReportTotals.WORST_FIRST)
<li><b>${ReportTotals.number(page.tally().with(verdict))}</b> @template.report.verdict(verdict)</li>
@endfor
</ul>
</section>
@endif
@if(page.report().hasSeveral() || !page.report().failures().isEmpty())
<h2>Repositories</h2>
<div class="card">
<table>
<thead><tr><th>Repository</th><th class="n">Files</th>@for(Verdict verdict : ReportTotals.WORST_FIRST)<th class="n">${ReportPage.title(verdict)}</th>@endfor<th class="n">Errors</th><th class="n">Warnings</th></tr></thead>
<tbody>
@for(ScannedRepository repository : page.report().repositories())
!{ReportTotals tally = repository.tally();}
<tr><td>${repository.name()}</td><td class="n" data-label="Files">${tally.summary().files()}</td>@for(Verdict verdict : ReportTotals.WORST_FIRST)<td class="n" data-label="${ReportPage.title(verdict)}">${tally.with(verdict)}</td>@endfor<td class="n" data-label="Errors">${tally.with(Severity.ERROR)}</td><td class="n" data-label="Warnings">${tally.with(Severity.WARNING)}</td></tr>
@endfor
@for(Report.Failure failure : page.report().failures())
<tr><td>${failure.name()}</td><td colspan="8"><span class="badge error">Not scanned</span> ${failure.reason()}</td></tr>
@endfor
</tbody>
</table>
</div>
@endif
@template.report.chart(title = "Errors and warnings by rule", bars = page.rules(false))
@template.report.chart(title = "Optional findings", bars = page.rules(true))
@if(!page.pipelines().isEmpty())
<h2 id="pipelines">Pipelines</h2>
<div class="card">
<table>
<thead><tr><th>Pipeline</th><th>Verdict</th>@if(page.report().hasSeveral())<th>Repository</th>@endif@if(page.hasOwners())<th>Owner</th>@endif<th>Next action</th>@if(page.hasMigrations())<th>Migration</th>@endif<th>Publishes to</th><th class="n">Errors</th><th class="n">Warnings</th><th class="n">Reads that change</th></tr></thead>
<tbody>
@for(PipelineSection section : page.pipelines())
<tr>
<td><a href="#${section.anchor()}">${section.name()}</a></td>
<td>@template.report.verdict(section.verdict())</td>
@if(page.report().hasSeveral())<td data-label="Repository">${section.findings().repository().name()}</td>@endif
@if(page.hasOwners())<td data-label="Owner">${section.progress().owner()}</td>@endif
<td data-label="Next">${section.progress().next().title()}</td>
@if(page.hasMigrations())<td data-label="Migration">${section.progress().migration()}</td>@endif
<td data-label="Publishes to"><code>${section.publishesTo()}</code></td>
<td class="n" data-label="Errors">${section.findings().count(Severity.ERROR)}</td>
<td class="n" data-label="Warnings">${section.findings().count(Severity.WARNING)}</td>
<td class="n" data-label="Reads that change">@if(section.verdict() == Verdict.MIGRATED)–@else${section.readsThat(Change.CHANGES)}@endif</td>
</tr>
@endfor
</tbody>
</table>
</div>
@endif
@for(PipelineSection section : page.pipelines())
@template.report.pipeline(section = section, several = page.report().hasSeveral())
@endfor
@for(FindingList list : page.elsewhere())
<section class="card pipeline">
<h2>Outside any pipeline@if(page.report().hasSeveral()) in ${list.repository().name()}@endif</h2>
@template.report.findings(list)
</section>
@endfor
</main>
<footer class="muted">DPM Assistant ${Report.toolVersion()}. This page quotes names only, never the lines around them; <code>dpm fix --diff</code> gives the whole patch.</footer>
</body>
</html>
