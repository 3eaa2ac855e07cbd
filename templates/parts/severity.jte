@param dpm.analyzer.model.Severity severity
<span class="badge ${severity.label()}">${dpm.web.page.Words.title(severity)}</span>
