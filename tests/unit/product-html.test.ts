import { expect, test } from 'vitest';
import { parsedText, strippedText, textOfHtml } from '@/lib/services/shop/import/html';

test.each([
  ['<p>Soft &amp; <b>li</b>ght</p>\n<p>Wash&nbsp;cold<br />Dry flat</p>', 'Soft & light\nWash cold\nDry flat'],
  ['<h2>Care</h2><ul class="a">\n<li>One </li>\n<li> <a href="https://a.invalid">Two</a></li></ul>', 'Care\nOne\nTwo'],
  ['<meta charset="utf-8"><span>Salt & pepper,\n 2 &lt; 3</span><img src="a.png">', 'Salt & pepper, 2 < 3'],
  ['&amp;lt;b&amp;gt; &lt;p&gt;', '&lt;b&gt; <p>'],
])('the fast path reads %j as the parser does', (html, text) => {
  expect([strippedText(html), parsedText(html)]).toEqual([text, text]);
});

test.each([
  ['<p>Hi</p><script>alert(1)</script><style>p{}</style>', 'Hi'],
  ['<p title="a>b">Caf&eacute;</p><!-- note -->', 'Café'],
  ['<table><tr><td>S</td><td>90 cm</td></tr></table>', 'S\n90 cm'],
])('it leaves %j to the parser', (html, text) => {
  expect([strippedText(html), textOfHtml(html)]).toEqual([undefined, text]);
});
