@param dpm.analyzer.model.Verdict verdict
<span class="badge ${verdict.label()}" title="${dpm.web.page.Words.meaning(verdict)}">${dpm.web.page.Words.title(verdict)}</span>
