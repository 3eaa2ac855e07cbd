@import dpm.web.code.Snippet
@param Snippet snippet
@for(Snippet.Hunk hunk : snippet.hunks())
    <div class="hunk ${snippet.diff() ? "diff" : "excerpt"}" data-language="${hunk.language()}" data-opening="${hunk.opening()}">
        @if(!hunk.label().isEmpty())<div class="cell">${hunk.label()}</div>@endif
        @for(Snippet.Row row : hunk.rows())
            <div class="row${row.changed() ? " changed" : ""}">
                @template.parts.line(line = row.left(), side = "old")
                @if(snippet.diff())@template.parts.line(line = row.right(), side = "new")@endif
            </div>
        @endfor
    </div>
@else
    <p class="pad muted">No code is shown: the file is unreadable, empty, or outside the folder that you added.</p>
@endfor
