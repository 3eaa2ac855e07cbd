@import dpm.analyzer.report.NextAction
@import dpm.analyzer.report.ReportTotals
@import dpm.service.estate.PipelineRow
@import dpm.service.estate.EstateSource
@import dpm.web.page.PageLinks
@import dpm.web.overview.OverviewPage
@import dpm.web.page.PageWording
@param OverviewPage page
!{OverviewPage.Filter filter = page.filter();}
<section class="panel" aria-label="Pipelines">
    <form class="filters" action="/" role="search" hx-get="/" hx-trigger="input delay:150ms, submit" hx-sync="this:replace" hx-target="#pipelines" hx-select="#pipelines" hx-swap="outerHTML" hx-select-oob="#heading,#verdicts,#trend,#rules" data-keeps-address>
        <input type="search" name="q" value="${filter.search()}" placeholder="Name, owner, schema or file" aria-label="Search pipelines" autocomplete="off">
        @template.parts.verdictChoice(filter.verdict())
        @if(page.sources().size() > 1)
            <select name="source" aria-label="Source">
                <option value="">All sources</option>
                @for(EstateSource source : page.sources())
                    <option value="${source.id()}" selected="${source.id().equals(filter.source())}">${source.name()}</option>
                @endfor
            </select>
        @endif
        <input type="hidden" name="sort" value="${filter.sort().label()}">
        @if(filter.reversed())<input type="hidden" name="reverse" value="1">@endif
    </form>
    <div id="pipelines">
        @if(!page.rows().isEmpty())
            <table class="estate">
                <thead>
                <tr>
                    @template.overview.column(filter = filter, column = OverviewPage.Sort.PIPELINE)
                    @template.overview.column(filter = filter, column = OverviewPage.Sort.VERDICT)
                    @template.overview.column(filter = filter, column = OverviewPage.Sort.OWNER, style = "roomy")
                    <th class="roomy">Next action</th>
                    @template.overview.column(filter = filter, column = OverviewPage.Sort.ERRORS, style = "number")
                    @template.overview.column(filter = filter, column = OverviewPage.Sort.WARNINGS, style = "number roomy")
                    @template.overview.column(filter = filter, column = OverviewPage.Sort.FIXES, style = "number roomy")
                </tr>
                </thead>
                <tbody>
                @for(dpm.web.overview.OverviewRow row : page.rows())
                    !{PipelineRow pipeline = row.pipeline(); var next = row.next();}
                    <tr>
                        <td>
                            <a class="strong" href="${PageLinks.pipeline(row.source(), pipeline.id())}">${row.title()}</a>
                            <small class="roomy">${pipeline.publishesTo()} · ${PageWording.origin(pipeline.settings().origin())}${page.sources().size() > 1 ? " · " + row.source().name() : ""}</small>
                            @if(next.kind() != NextAction.Kind.NONE)<small class="narrow"><a href="${row.place(next)}">${next.title()}</a></small>@endif
                        </td>
                        <td>@template.parts.verdict(pipeline.verdict())@if(row.migration() != null)<small>Migration: ${row.migration().label().replace('-', ' ')}</small>@endif</td>
                        <td class="roomy next path${pipeline.settings().owner() == null ? " muted" : ""}">${pipeline.settings().owner() == null ? "–" : pipeline.settings().owner()}</td>
                        <td class="roomy next">@if(next.kind() == NextAction.Kind.NONE)<span class="muted">${next.title()}</span>@else<a href="${row.place(next)}">${next.title()}</a>@endif</td>
                        @for(var count : java.util.List.of(java.util.Map.entry("", pipeline.errors()), java.util.Map.entry(" roomy", pipeline.warnings()), java.util.Map.entry(" roomy", pipeline.fixes())))
                            <td class="number${count.getKey()}${count.getValue() == 0 ? " muted" : ""}">${count.getValue() == 0 ? "–" : ReportTotals.number(count.getValue())}</td>
                        @endfor
                    </tr>
                @endfor
                </tbody>
            </table>
            @template.parts.pager(pager = page.pager())
        @elseif(page.verdicts().total() > 0)
            <div class="empty"><h2>No pipeline matches</h2><a class="button" href="/">Clear the filters</a></div>
        @elseif(page.isScanning())
            <div class="empty"><h2>Looking for pipelines</h2><p>They appear here when the scan is done.</p></div>
        @elseif(page.hasScan())
            <div class="empty">
                <h2>No pipeline found</h2>
                !{var unreadable = page.unreadable();}
                @if(unreadable.isEmpty())
                    <p>No settings file declares one, and no file defines a dataset.@if(page.chosen().stream().anyMatch(source -> source.location().kind() == dpm.service.estate.SourceLocation.Kind.FOLDER)) Check the path, <code>.gitignore</code> and <code>exclude</code> in <code>dpm.yml</code>, then rescan.@endif</p>
                @else
                    @template.parts.sentences(sentences = unreadable, most = 5)
                @endif
            </div>
        @else
            <div class="empty"><h2>Nothing was scanned</h2><p>Mend the problem above, then rescan.</p></div>
        @endif
    </div>
</section>
