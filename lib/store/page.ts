import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { sha256Hex } from '@/lib/crypto/hash';
import { TextResponse } from '@/lib/protocols/http/text-response';
import { SHOP } from '@/lib/services/shop/catalog/catalog';
import { STYLE } from './style';
import type { Visit } from './visit';

export type Markup = ReturnType<typeof html>;

export interface Page {
  title: string;
  body: Markup;
  status?: number;
  /** Why the form was not taken. */
  problem?: string | undefined;
}

/** A page, or the path of the one to go on to. */
export type Answer = Page | string;

/** The store shares the owner's origin and shows hostile text, so nothing in it may run or leave. */
const POLICY = `default-src 'none'; script-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;

export function respond(visit: Visit, answer: Answer): Response {
  const headers = { 'content-security-policy': POLICY, 'referrer-policy': 'same-origin' };
  if (typeof answer === 'string') return new Response(null, { status: 303, headers: { ...headers, location: answer } });
  const { title, body, status = 200, problem } = answer;
  const { lines, flights } = visit.cart;
  const text = html`<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>${title} · ${SHOP.name}</title><style>${raw(STYLE)}</style></head><body>
<header><p>This store is simulated. Nothing is shipped and no real money moves. Never type a real card.</p>
<nav aria-label="Store"><a class="logo" href="${visit.to()}">${SHOP.name}</a><a href="${visit.to()}">Shop</a>
<a href="${visit.to('/flights')}">Flights</a>${flights.length > 0 && html`<a href="${visit.to('/trip')}">Your trip</a>`}
<a href="${visit.to('/orders')}">Your orders</a>
<a href="${visit.to('/cart')}">Cart (${lines.reduce((sum, { quantity }) => sum + quantity, 0)})</a></nav></header>
<main><h1>${title}</h1>${problem && html`<p class="card alert" role="alert">${problem}</p>`}
${visit.notice && html`<p class="card">${visit.notice}</p>`}${body}</main></body></html>`;
  return new TextResponse(String(text), {
    status,
    headers: { ...headers, 'content-type': 'text/html; charset=utf-8' },
  });
}

type Attributes = Record<string, string | number | boolean | undefined>;

const input = (attributes: Attributes): Markup =>
  html`<input${Object.entries(attributes).map(([name, value]) =>
    value === undefined || value === false ? '' : html` ${name}="${value === true ? '' : value}"`,
  )}>`;

export const field = (label: string, name: string, value: Attributes[string], more: Attributes = {}): Markup =>
  html`<label class="field">${label}${input({ name, value, maxlength: more.type ? undefined : 200, ...more })}</label>`;

export const count = (label: string, name: string, value: Attributes[string], min = 0, max?: number): Markup =>
  field(label, name, value, { type: 'number', min, max, required: true });

export const choice = (label: string, name: string, value: string, checked: boolean, more: Attributes = {}): Markup =>
  html`<label>${input({ type: 'radio', name, value, checked, ...more })} ${label}</label>`;

export const hidden = (values: Attributes): Markup[] =>
  Object.entries(values).map(([name, value]) => input({ type: 'hidden', name, value }));

export const postButton = (action: string, label: string, values: Attributes = {}, look = ''): Markup =>
  html`<form method="post" action="${action}">${hidden(values)}<button class="${look}">${label}</button></form>`;

export type Row = [label: string, minor: number];

export function amounts(visit: Visit, currency: string, rows: Row[], total?: Row): Markup {
  const row = ([label, minor]: Row): Markup =>
    html`<tr><th scope="row">${label}</th><td>${visit.money(minor, currency)}</td></tr>`;
  return html`<table><tbody>${rows.map(row)}</tbody>${total && html`<tfoot>${row(total)}</tfoot>`}</table>`;
}

export const paragraphs = (texts: string[]): Markup[] => texts.map((text) => html`<p>${text}</p>`);

/** A still life of its own for each product, drawn from its id. */
export function picture(id: string): Markup {
  const [hue = 0, size = 0, left = 0] = Buffer.from(sha256Hex(id), 'hex');
  const colour = (turn: number, light: number): string => `hsl(${hue * 1.4 + turn} 38% ${light}%)`;
  const [width, x] = [44 + (size % 30), 40 + (left % 30)];
  return html`<svg viewBox="0 0 200 140" aria-hidden="true"><rect width="200" height="140" fill="${colour(0, 90)}"/>
<rect y="108" width="200" height="32" fill="${colour(0, 82)}"/><circle cx="${x + width + 14}" cy="92" r="24" fill="${colour(40, 66)}"/>
<rect x="${x}" y="${width - 20}" width="${width}" height="${138 - width}" rx="${4 + (size % 14)}" fill="${colour(0, 42)}"/>
<rect x="${x + 10}" y="76" width="${width - 20}" height="22" rx="3" fill="${colour(0, 94)}"/></svg>`;
}
