@import dpm.analyzer.report.ReportTotals
@import dpm.service.estate.EstateSource
@param java.util.List<EstateSource> sources
<section class="panel">
    <header><h2>Sources</h2><a href="/settle/link">Link to the workspace</a></header>
    <ul class="rows">
        @for(EstateSource source : sources)
            <li class="source">
                <div>
                    <strong>${source.name()}</strong>
                    <small class="path">${source.location().place()}</small>
                    @if(source.index() != null)
                        !{var summary = source.index().scan().summary();}
                        <small>${ReportTotals.count(summary.files(), "file")}${summary.unparsed() == 0 ? "" : ", " + ReportTotals.count(summary.unparsed(), "statement") + " not understood"} · @template.parts.time(at = source.index().madeAt())</small>
                    @endif
                </div>
                !{boolean upload = source.location().kind() == dpm.service.estate.SourceLocation.Kind.UPLOAD;}
                <button type="button" class="quiet" data-open="remove-${source.id()}" aria-label="Remove ${source.name()}">Remove</button>
                <dialog id="remove-${source.id()}" aria-label="Remove ${source.name()}?">
                    <h2>Remove ${source.name()}?</h2>
                    @if(upload)
                        <p>This deletes the stored copy of its files, with the settings, sign-offs and traces that you gave it here, and its history of verdicts.</p>
                        <p class="muted">Decisions and comments are kept, and come back if you upload the same files again.</p>
                    @else
                        <p>This deletes the traces that you imported for it, any settings that are kept only in this app, and its history of verdicts.</p>
                        <p class="muted">No file in the folder is touched. Decisions and comments are kept, and come back if you add it again.</p>
                    @endif
                    <form class="actions end" method="post" action="/sources/remove">
                        <button type="button" data-close>Cancel</button>
                        <button class="danger" name="source" value="${source.id()}">${upload ? "Delete the upload" : "Remove it from the list"}</button>
                    </form>
                </dialog>
            </li>
        @endfor
    </ul>
</section>
