export const STYLE = `
:root{color-scheme:light dark;--ink:light-dark(#1f2421,#ecefe9);--soft:light-dark(#59615b,#aab2aa);--page:light-dark(#faf8f3,#161917);
--card:light-dark(#fff,#202522);--line:light-dark(#dedacf,#39403b);--brand:light-dark(#1c5b45,#8ed6b6);--bad:light-dark(#a3271b,#ffa79c)}
*{box-sizing:border-box}
body{margin:0;font:16px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--page);overflow-wrap:anywhere}
a{color:var(--brand)}h1,h2,.logo{font-family:Georgia,serif;line-height:1.2}h1{font-size:2rem}h2{font-size:1.2rem;margin:.6rem 0}
header{background:var(--card);border-bottom:1px solid var(--line)}
header>p{margin:0;padding:.3rem 1rem;text-align:center;font-size:.85rem;background:var(--brand);color:var(--page)}
nav,main{max-width:68rem;margin:auto;padding:1rem}main{padding-bottom:4rem}
nav,.row{display:flex;flex-wrap:wrap;gap:.6rem 1.2rem;align-items:center}.row{align-items:end}
nav a,h2 a{text-decoration:none;color:inherit}.logo{font-size:1.5rem;margin-right:auto}
.grid{display:grid;gap:1.2rem;grid-template-columns:repeat(auto-fill,minmax(14rem,1fr));margin:1.5rem 0}
.two{display:grid;gap:2rem;grid-template-columns:repeat(auto-fit,minmax(min(20rem,100%),1fr));align-items:start}
.card{background:var(--card);border:1px solid var(--line);border-radius:.7rem;padding:1rem;margin-bottom:1rem}.card p{margin:.4rem 0}
.narrow{max-width:38rem}svg{display:block;width:100%;border-radius:.5rem}small,.soft{color:var(--soft)}
label{display:block;margin:.6rem 0 0}.row label{margin:0}
input,select,button{font:inherit}input[type=radio],input[type=checkbox]{accent-color:var(--brand);width:1.1rem;height:1.1rem;vertical-align:-.15rem}
.field input,select{display:block;width:100%;padding:.5rem .6rem;border:1px solid var(--soft);border-radius:.4rem;background:var(--card);color:inherit}
.row input[type=number]{width:6rem}fieldset{border:0;padding:0;margin:1rem 0;min-width:0}legend{font-weight:600;padding:0}
button,.button{display:inline-block;margin-top:.8rem;padding:.55rem 1.2rem;border:1px solid var(--brand);border-radius:2rem;background:var(--brand);color:var(--page);font-weight:600;text-decoration:none;cursor:pointer}
.plain{background:none;color:var(--brand)}
table{width:100%;border-collapse:collapse}th,td{padding:.5rem 0;border-bottom:1px solid var(--line);text-align:left;font-weight:400}
td{text-align:right;white-space:nowrap;padding-left:1rem}tfoot *{font-weight:700;border:0}
.alert{border-color:var(--bad);color:var(--bad)}
`;
