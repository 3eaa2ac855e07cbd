@param dpm.analyzer.model.Verdict verdict
<span class="badge verdict-${verdict.label()}">${verdict.label()}</span>
