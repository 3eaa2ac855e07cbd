@param dpm.web.page.PipelinePage page
!{var missing = dpm.service.settle.SourceModules.missing(page.source().requireIndex().scan(), page.settings()); var trusted = page.settings().trustedModules();}
@if(!missing.isEmpty() || !trusted.isEmpty())
    <details class="panel" id="modules" open="${!missing.isEmpty()}">
        <summary><h2>${missing.isEmpty() ? "Trusted modules" : "Modules that are not among the sources"}</h2></summary>
        <ul class="rows unplaced">
            @for(String module : missing)
                <li>
                    <div><strong class="path">${module}</strong><small>What it does is not known</small></div>
                    @if(!page.isDeployed())
                        <form method="post" action="${page.link().at("/settle/trust")}"><button name="module" value="${module}" aria-label="Trust ${module}">Trust</button></form>
                    @endif
                </li>
            @endfor
            @for(String module : trusted)
                <li>
                    <div><strong class="path">${module}</strong><small>Trusted to define and read no table</small></div>
                    @if(!page.isDeployed())
                        <form method="post" action="${page.link().at("/settle/trust/withdraw")}"><button name="module" value="${module}" aria-label="Withdraw the trust in ${module}">Withdraw</button></form>
                    @endif
                </li>
            @endfor
        </ul>
        @if(page.isDeployed())
            <p class="foot muted">Deployed code takes this from its repository. <a href="/">Add that on the overview</a>, and trust a module on its pipeline's page.</p>
        @else
            <p class="foot muted">Trust a module only if it and its submodules define and read no table, as with a logger. A framework needs a trace. This is saved in dpm.yml, and holds for every pipeline below that file.</p>
        @endif
    </details>
@endif
