@raw
<style>
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1b2230; --muted: #5b6575; --line: #dfe3ea; --code: #f0f2f5;
  --red: #b42330; --amber: #8f5a00; --green: #17703c; --blue: #1f5fbf; --purple: #7440b8;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #10141b; --card: #181e28; --text: #e3e7ee; --muted: #9aa5b5; --line: #2c3543; --code: #222a37;
    --red: #ff8790; --amber: #e8b550; --green: #62cf8d; --blue: #7fb2ff; --purple: #c3a0f5;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 70rem; margin: 0 auto; padding: 2rem 1rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word;
}
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 1.8rem 0 .6rem; font-size: 1.1rem; }
p, ul { margin: .35rem 0; }
a { color: var(--blue); }
code, pre, .old, .new { font: .87em/1.6 var(--mono); }
code { padding: .1em .3em; border-radius: 4px; background: var(--code); }
pre { margin: .3rem 0; padding: .4rem .7rem; border-radius: 6px; background: var(--code); white-space: pre-wrap; }
header { margin-bottom: 1.2rem; }
footer { margin-top: 2rem; font-size: .87rem; }
.brand { margin: 0; color: var(--blue); font-weight: 600; }
.muted { color: var(--muted); font-weight: 400; }
.alert { padding: .6rem 1rem; border: 1px solid var(--red); border-radius: 8px; color: var(--red); font-weight: 600; }
.card { margin: 0; padding: 1rem 1.2rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card:has(> table) { padding: .3rem .6rem; }

.blocked, .error, .changes, .old { --tone: var(--red); }
.needs-review, .warning, .unknown, .unsafe { --tone: var(--amber); }
.ready, .safe, .new { --tone: var(--green); }
.migrated, .info { --tone: var(--blue); }
.hive-metastore { --tone: var(--purple); }
.same { --tone: var(--muted); }
.badge {
  display: inline-block; padding: 0 .6em; border-radius: 1em; color: var(--tone); vertical-align: .08em;
  background: color-mix(in srgb, var(--tone) 13%, transparent); font: 600 .78rem/1.7 system-ui, sans-serif;
  white-space: nowrap;
}

.stack { display: flex; gap: 3px; height: 14px; overflow: hidden; border-radius: 7px; }
.stack span { min-width: 4px; background: var(--tone); }
.totals { display: flex; flex-wrap: wrap; gap: .4rem 2rem; margin: .8rem 0 0; padding: 0; list-style: none; }
.totals li { display: flex; align-items: center; gap: .5rem; }
.totals b { font-size: 1.5rem; }
.chart { display: grid; gap: .8rem; list-style: none; }
.chart li { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: .2rem 1.5rem; }
.bar { display: block; height: 10px; margin-top: .4rem; border-radius: 3px; background: var(--tone); }
.stack .needs-review, .bar.warning { background: #dd9a1b; }
.stack span, .bar { print-color-adjust: exact; }

table { width: 100%; border-collapse: collapse; }
th, td { padding: .4rem .6rem; text-align: left; vertical-align: top; }
th { color: var(--muted); font-size: .82rem; vertical-align: bottom; }
td { border-top: 1px solid var(--line); }
td:not(.n) { min-width: 6rem; overflow-wrap: anywhere; }
.n { text-align: right; font-variant-numeric: tabular-nums; }
.lineage { font-size: .87rem; }

.pipeline { margin-top: 1.5rem; }
.pipeline h2 { margin: 0; font-size: 1.2rem; }
.pipeline > details { margin-top: .7rem; padding-top: .7rem; border-top: 1px solid var(--line); }
.up { float: right; margin-left: 1rem; font-size: .87rem; }
summary { cursor: pointer; font-weight: 600; }
summary .muted { margin-left: .4rem; }
.finding { margin: .9rem 0; padding-left: .9rem; border-left: 3px solid var(--line); }
.finding summary { color: var(--muted); font-weight: 400; }
.edit { display: grid; grid-template-columns: 1fr 1fr; gap: 0 4px; margin: .3rem 0; }
.edit small { grid-column: 1 / -1; }
.old, .new {
  min-width: 0; padding: .15rem .6rem; background: color-mix(in srgb, var(--tone) 9%, transparent);
  white-space: pre-wrap; word-break: break-all;
}
.old::before { content: "− "; color: var(--tone); }
.new::before { content: "+ "; color: var(--tone); }
del, ins { border-radius: 2px; background: color-mix(in srgb, var(--tone) 25%, transparent); text-decoration: none; }
.runbook { margin: .5rem 0 0; padding-left: 1.5rem; }
.runbook li { margin: .45rem 0; }
@media screen and (max-width: 62rem) {
  thead, td:empty { display: none; }
  tr, td { display: block; }
  tr { padding: .5rem 0; }
  tr + tr { border-top: 1px solid var(--line); }
  td, td.n { padding: 0 .2rem; border: 0; text-align: left; }
  td.n { display: inline-block; margin-right: .6rem; }
  td[data-label]::before { content: attr(data-label) ": "; color: var(--muted); font-size: .82rem; }
}
@media (max-width: 40rem) {
  .chart li, .edit { grid-template-columns: minmax(0, 1fr); }
  .card { padding: .8rem; }
}
@media print {
  body { background: none; }
  .up { display: none; }
  td:not(.n) { min-width: 0; }
  .finding, tr { break-inside: avoid; }
}
</style>
@endraw
