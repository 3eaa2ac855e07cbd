@import dpm.web.code.Snippet
@param Snippet.Line line
@param String side
@if(line == null)
<span class="ln ${side} none"></span><code class="${side} none"></code>
@else
<span class="ln ${side}">${line.number()}</span><code class="${side}">@for(Snippet.Piece piece : line.pieces())@if(piece.marked())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor</code>
@endif
