import type { Message } from '@a2a-js/sdk';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { canonicalJson } from '@/lib/crypto/canonical';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Asked } from '@/lib/kernel/invocation';
import { exampleOn, type Service } from '@/lib/kernel/operation';
import { exampleCommand, findOperation, nameRepairs, parseCommand, usageOf } from '@/lib/kernel/text-command';

export interface Reading {
  asked: Asked;
  repairs: string[];
  /** Set when the message asked for different things, and so for none. */
  isSeveral?: true;
}

function unfence(text: string): string {
  const trimmed = text.replace(/^\uFEFF/, '').trim();
  const open = trimmed.indexOf('```');
  const close = trimmed.lastIndexOf('```');
  if (close > open)
    return trimmed
      .slice(open + 3, close)
      .replace(/^(\w{0,16}\r?\n|json\b)/i, '')
      .trim();
  return trimmed.length > 1 && trimmed.startsWith('`') && trimmed.endsWith('`') ? trimmed.slice(1, -1).trim() : trimmed;
}

function readAction(service: Service, data: Record<string, unknown>, now: Date): Reading {
  const { action, input, exercise, ...beside } = data;
  const operation = typeof action === 'string' ? findOperation(service, action) : undefined;
  if (!operation) {
    const [first] = service.operations;
    const known = service.operations.map(({ name }) => name).join(', ');
    const refusal = invalidRequest(
      `action ${action === undefined ? 'is missing' : `${quoted(action)} is unknown`}. It must be one of ${known}.`,
      `Send a data part such as ${JSON.stringify({ action: first?.name, input: first && exampleOn(first, now) })}`,
    );
    return { asked: { refusal }, repairs: [] };
  }

  const repairs = nameRepairs(String(action), operation);
  const others = Object.keys(beside);
  if (others.length === 0) return { asked: { operation, input, exercise }, repairs };
  if (input === undefined)
    return {
      asked: { operation, input: beside, exercise },
      repairs: [...repairs, 'The fields beside action were read as its input.'],
    };
  return {
    asked: { operation, input, exercise },
    repairs: [...repairs, `The unknown keys ${quoted(others)} beside action were ignored.`],
  };
}

function readText(service: Service, raw: string, now: Date): Reading | undefined {
  const text = unfence(raw);
  const isJson = text.startsWith('{');
  try {
    if (!isJson) {
      const asked = parseCommand(service, text);
      return asked?.operation && { asked, repairs: nameRepairs(text.split(/\s/, 1)[0] ?? '', asked.operation) };
    }
    const data = parseCallerJson(text, 'The text');
    return isRecord(data) ? readAction(service, data, now) : undefined;
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return !isJson || /["']?action["']?\s*:/.test(text) ? { asked: { refusal }, repairs: [] } : undefined;
  }
}

/** The commands in a text: one, unless later lines begin with an operation's exact name too. */
function readCommands(service: Service, text: string, now: Date): Reading[] {
  const whole = readText(service, text, now);
  if (!whole) return [];
  const names = service.operations.map(({ name }) => name).join('|');
  const lines = unfence(text).split(new RegExp(`\\n(?=[ \\t]{0,16}(?:${names})(?:\\s|$))`), LIMITS.messageParts);
  return lines.length === 1 ? [whole] : lines.flatMap((line) => readText(service, line, now) ?? []);
}

/** What a reading asks for, in a form that is the same however it was written. Undefined when it would be refused. */
function meaningOf({ asked }: Reading): string | undefined {
  if ('refusal' in asked) return undefined;
  try {
    return canonicalJson([
      asked.operation.name,
      parseInput(asked.operation.input, asked.input, { strict: false }).value,
    ]);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function several(readings: Reading[]): Reading {
  const names = readings.map(({ asked }) => asked.operation?.name ?? 'an unknown one').join(', ');
  const refusal = invalidRequest(
    `The message holds several different commands (${names}), so none was run.`,
    'Send one message for each, and leave out those that were already answered.',
  );
  return { asked: { refusal }, repairs: [], isSeveral: true };
}

/** The one thing that a message asks for, however often. Undefined when it asks for no operation. */
export function readMessage(service: Service, message: Message, now: Date): Reading | undefined {
  const texts: string[] = [];
  const objects: Record<string, unknown>[] = [];
  for (const { content } of message.parts) {
    if (content?.$case !== 'text' && content?.$case !== 'data') continue;
    if (typeof content.value === 'string') texts.push(content.value);
    else if (isRecord(content.value)) objects.push(content.value);
  }

  const actions = objects.filter((data) => 'action' in data).map((data) => readAction(service, data, now));
  const commands = texts.flatMap((text) => readCommands(service, text, now));
  // Beside a data part, "book it, please" is a remark, and only a command that could run is one.
  const readings = [...actions, ...commands.filter((command) => actions.length === 0 || meaningOf(command))];
  if (readings.length > 1 && new Set(readings.map((reading) => meaningOf(reading) ?? reading)).size > 1)
    return several(readings);
  return readings[0] ?? (objects[0] && readAction(service, objects[0], now));
}

export function helpText(service: Service, now: Date): string {
  const commands = service.operations.map(
    (operation) => `- ${usageOf(operation)}\n  ${operation.title}. For example: ${exampleCommand(operation, now)}`,
  );
  return [
    `Hello, this is ${service.name}. ${service.description}`,
    'I understand these commands:',
    ...commands,
    'You can also send {"action": "<command>", "input": {...}}, as a data part or as text.',
  ].join('\n');
}
