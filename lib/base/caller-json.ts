import { LIMITS } from './limits';
import { invalidRequest, Refusal } from './refusal';

/** Parses a caller's JSON, refusing what could not be stored, hashed or safely walked. */
export function parseCallerJson(text: string, what: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    throw invalidRequest(
      `${what} is not valid JSON${position ? ` (at character ${position})` : ''}.`,
      'Send one JSON object, with double quotes around keys and strings and no trailing comma.',
    );
  }
  checkStorable(value, what, 1);
  return value;
}

function checkStorable(value: unknown, field: string, depth: number): void {
  if (typeof value === 'string') {
    if (value.includes('\0') || !value.isWellFormed()) {
      throw invalidRequest(
        `${field} holds a NUL character or half of a surrogate pair.`,
        'Send well-formed Unicode text.',
      );
    }
  } else if (typeof value === 'number') {
    if (!Number.isFinite(value)) throw invalidRequest(`${field} holds a number too large to represent.`);
  } else if (typeof value === 'object' && value !== null) {
    if (depth > LIMITS.nesting) {
      throw new Refusal('request_invalid', `The JSON is nested deeper than the limit of ${LIMITS.nesting} levels.`, {
        hint: 'Send a flatter value.',
        overLimit: true,
      });
    }
    for (const [key, child] of Object.entries(value)) {
      checkStorable(key, 'A key', depth);
      checkStorable(child, Array.isArray(value) ? field : key.slice(0, 60).toWellFormed(), depth + 1);
    }
  }
}
