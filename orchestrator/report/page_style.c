#include "report/page.h"

/*
 * good, bad, warn, odd, idle   set --tone for all inside
 * card, scroll                 a framed box; one that scrolls sideways, around a wide table
 * hero                         a card with the main finding
 * tiles                        a <dl> of figures, each a <div> with <dt> and <dd>
 * badge, bar, note             a label, a meter and a remark, in the tone
 * muted, number                grey text; a cell of figures
 */
const char page_style[] =
	":root{color-scheme:light dark;--back:#f5f6f8;--card:#fff;--text:#1b2230;--muted:#5b6575;--line:#dfe3ea;"
	"--good:#14753a;--bad:#c0233c;--warn:#8f5b00;--odd:#7440c8;--link:#1659c7;--tone:var(--muted)}\n"
	"@media(prefers-color-scheme:dark){:root{--back:#101319;--card:#191d26;--text:#e4e8ef;--muted:#9aa4b5;"
	"--line:#2c3340;--good:#56d185;--bad:#ff8394;--warn:#efb64e;--odd:#bd9cff;--link:#82b2ff}}\n"
	".good{--tone:var(--good)}.bad{--tone:var(--bad)}.warn{--tone:var(--warn)}.odd{--tone:var(--odd)}"
	".idle{--tone:var(--muted)}\n"
	"*{box-sizing:border-box;--wash:color-mix(in srgb,var(--tone) 12%,transparent)}\n"
	"body{margin:0;background:var(--back);color:var(--text);font:15px/1.5 system-ui,sans-serif;"
	"overflow-wrap:anywhere}\n"
	"main{max-width:62rem;margin:auto;padding:1.5rem 1rem 3rem}\n"
	"a{color:var(--link)}p{margin:.4rem 0}\n"
	"h1{font-size:1.4rem;margin:0}h2{font-size:1.05rem;margin:1.75rem 0 .5rem}"
	"h3{font-size:.85rem;margin:.9rem 0 .3rem}\n"
	"small,.muted{color:var(--muted);font-weight:400}small{font-size:.8rem}\n"
	".card{background:var(--card);border:1px solid var(--line);border-radius:10px;overflow:hidden}\n"
	".scroll{overflow-x:auto}\n"
	".hero{margin:1rem 0;padding:1rem 1.25rem;border-left:6px solid var(--tone)}\n"
	".hero>strong{display:block;font-size:1.8rem;line-height:1.25;color:var(--tone)}\n"
	".tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(8rem,1fr));gap:.75rem 1.5rem;"
	"margin:.9rem 0 .25rem}\n"
	".tiles dt{color:var(--muted);font-size:.8rem}.tiles dd{margin:0;font-size:1.2rem;font-weight:600}\n"
	".badge{display:inline-block;padding:.05rem .6rem;border-radius:1rem;font-size:.8rem;font-weight:600;"
	"color:var(--tone);background:var(--wash);white-space:nowrap}\n"
	".bar{display:block;height:6px;min-width:3rem;border-radius:3px;background:var(--line);overflow:hidden}\n"
	".bar i{display:block;height:100%;min-width:2px;background:var(--tone)}\n"
	".note{margin:.5rem 0;padding:.5rem .8rem;border-radius:6px;background:var(--wash);white-space:pre-wrap}\n"
	".number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}\n"
	"table{width:100%;border-collapse:collapse}th,td{padding:.45rem .8rem;text-align:left}\n"
	"th{font-size:.8rem;color:var(--muted);font-weight:600}tr+tr,tbody{border-top:1px solid var(--line)}"
	"table>tbody:first-child{border:0}\n"
	"pre,code,.diff td{font:13px/1.45 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;tab-size:4}\n"
	"pre{margin:0;padding:.6rem .8rem;max-height:22rem;overflow:auto;white-space:pre-wrap;"
	"background:var(--back);border:1px solid var(--line);border-radius:6px}pre.card{background:var(--card)}\n"
	/* A result's list of tests. */
	".test+.test{border-top:1px solid var(--line)}\n"
	".row{display:grid;grid-template-columns:minmax(0,1fr) 11.5rem minmax(4rem,14rem) 4.5rem 5.5rem;"
	"gap:.2rem .8rem;align-items:center;padding:.45rem .9rem .45rem 1.9rem;position:relative}\n"
	".row .badge{justify-self:start}.legend{font-size:.8rem;color:var(--muted);font-weight:600}\n"
	"summary.row{cursor:pointer;list-style:none}summary.row:hover{background:var(--back)}\n"
	"summary.row::before{content:'';position:absolute;left:.8rem;top:1rem;border:4px solid transparent;"
	"border-left:6px solid var(--muted);border-right:0}[open]>summary.row::before{rotate:90deg}\n"
	".detail{padding:0 .9rem 1rem 1.9rem}\n"
	".lines{max-height:30rem;overflow:auto;border:1px solid var(--line);border-radius:6px;margin-top:.9rem}\n"
	".diff{table-layout:fixed}.diff tr{border:0}.diff col:nth-child(odd){width:3.6rem}\n"
	".diff th{background:var(--back);padding:.3rem .6rem;color:var(--text)}\n"
	".diff td{padding:0 .6rem;white-space:pre-wrap;vertical-align:top}\n"
	".diff td:nth-child(odd){padding:0 .2rem;text-align:right;color:var(--muted);user-select:none;"
	"font-size:11px;line-height:19px}\n"
	".diff .good,.diff .bad{background:var(--wash)}\n"
	"mark{color:inherit;background:color-mix(in srgb,var(--tone) 30%,transparent);border-radius:2px}\n"
	"@media(max-width:44rem){.row{grid-template-columns:minmax(0,1fr) 5rem 5.5rem}.legend{display:none}"
	".row .badge{grid-column:2/4;justify-self:end}.legend+.test{border:0}.detail{padding-left:.9rem}"
	".diff col:nth-child(odd){width:2rem}th,td{padding:.45rem .5rem}}\n";
