/** The pages' colours and proportions, for a file that can load nothing. */
export const STYLE = `
:root { color-scheme: light dark;
  --canvas: #f7f8fa; --surface: #fff; --sunken: #f2f4f7; --line: #e2e6ec; --ink: #171c28; --muted: #535d70;
  --accent: #4343d6; --accent-soft: #eeeffe; --good: #0b6b3f; --good-soft: #e4f6eb; --warn: #874a00; --warn-soft: #fff3d9;
  --bad: #b21d38; --bad-soft: #fdebee }
@media (prefers-color-scheme: dark) { :root {
  --canvas: #0e1117; --surface: #161a23; --sunken: #1d222d; --line: #292f3c; --ink: #e9ecf2; --muted: #a1aabb;
  --accent: #a3a8ff; --accent-soft: #242849; --good: #63d69b; --good-soft: #142e23; --warn: #f3c06a; --warn-soft: #33270f;
  --bad: #ff96a5; --bad-soft: #391a22 } }
* { box-sizing: border-box; margin: 0 }
body { background: var(--canvas); color: var(--ink); font: 14px/1.45 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 72rem; margin: auto; padding: 2rem 1rem 4rem; display: grid; gap: 1.25rem; grid-template-columns: minmax(0, 1fr) }
h1 { font-size: 1.5rem; font-weight: 600; letter-spacing: -.02em }
h2 { font-size: .9375rem; font-weight: 600; padding: .75rem 1rem; border-bottom: 1px solid var(--line) }
a { color: inherit }
ul, ol { list-style: none; padding: 0 }
code, pre { font: .8125rem/1.5 "JetBrains Mono", ui-monospace, monospace }
pre { white-space: pre-wrap; background: var(--sunken); border-radius: 6px; padding: .6rem .75rem; margin-top: .4rem }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px }
.muted { color: var(--muted) }
.card { background: var(--surface); border: 1px solid var(--line); border-radius: 8px; box-shadow: 0 1px 2px rgb(16 24 40 / .05) }
.body { padding: 1rem; display: grid; gap: .6rem; grid-template-columns: minmax(0, 1fr) }
.figures { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)) }
.figures div { padding: .9rem 1rem }
.figures dd { white-space: pre-line; font-size: 1.35rem; font-weight: 600; font-variant-numeric: tabular-nums }
.figures .alarm dd { color: var(--bad) }
.columns { display: grid; gap: 1.25rem; align-items: start; grid-template-columns: minmax(0, 1fr) }
.side { display: grid; gap: 1.25rem }
@media (min-width: 56rem) { .columns { grid-template-columns: minmax(0, 1fr) 20rem } }
table { width: 100%; border-collapse: collapse }
th, td { padding: .45rem 1rem; text-align: left; font-weight: 400; border-top: 1px solid var(--line) }
thead th { border: 0; color: var(--muted); font-size: .75rem; font-weight: 500; white-space: nowrap }
.wide { overflow-x: auto; overflow-wrap: normal }
.wide th, .wide td { padding: .2rem .5rem .2rem 1rem }
.count { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.cells { display: flex; flex-wrap: wrap; gap: 3px; width: max-content; max-width: min(17rem, 25vw) }
.cells a { width: 1.5rem; height: 1.5rem; display: grid; place-items: center; border-radius: 4px; text-decoration: none; font-weight: 700 }
.bars { display: grid; grid-template-columns: auto 1fr auto; gap: .45rem .75rem; align-items: center; padding: 1rem }
.bars i { display: block; height: .5rem; min-width: 2px; border-radius: 2px; background: var(--accent) }
.bars.harm i { background: var(--bad) }
.bars i.none { background: var(--line) }
.badge { display: inline-block; border-radius: 4px; padding: .1rem .4rem; font-size: .75rem; font-weight: 500; white-space: nowrap }
.pass { background: var(--good-soft); color: var(--good) }
.fail { background: var(--bad-soft); color: var(--bad) }
.error, .seller, .warning { background: var(--warn-soft); color: var(--warn) }
.agent, .outage { background: var(--sunken); color: var(--muted) }
.person { background: var(--accent-soft); color: var(--accent) }
.notice { border-radius: 6px; padding: .6rem .75rem }
.run { border-top: 1px solid var(--line) }
h2 + .run { border: 0 }
.run > summary { padding: .6rem 1rem }
summary { cursor: pointer }
summary:hover { background: var(--sunken) }
.run > .body { padding-top: .25rem; scroll-margin-top: 3rem }
.timeline li { display: grid; grid-template-columns: 4rem minmax(0, 1fr) auto; gap: .5rem; align-items: baseline; padding: .35rem .5rem;
  border-left: 3px solid var(--line) }
.timeline li.blamed { border-color: var(--bad); background: var(--bad-soft) }
.timeline .badge { justify-self: start }
.reason { color: var(--bad) }
.time { font-size: .75rem }
.said { white-space: pre-wrap }
`;
