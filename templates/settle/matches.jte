@param String title
@param java.util.List<String> sentences
@param boolean open
@if(!sentences.isEmpty())
    <details class="panel" open="${open}">
        <summary><h2>${title}</h2> <span class="count">${dpm.analyzer.report.ReportTotals.number(sentences.size())}</span></summary>
        <div class="pad">@template.parts.sentences(sentences = sentences, most = 1000)</div>
    </details>
@endif
