@param String title
@param java.util.List<String> ids
@param dpm.service.estate.EstateSource source
@if(!ids.isEmpty())
    <dt>${title}</dt>
    <dd>
        @for(String id : ids.subList(0, Math.min(12, ids.size())))<div><a href="${dpm.web.page.PageLinks.pipeline(source, id)}">${source.titleOf(id)}</a></div>@endfor
        @if(ids.size() > 12)<span class="muted">and ${ids.size() - 12} more</span>@endif
    </dd>
@endif
