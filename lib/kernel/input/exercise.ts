import { z } from 'zod';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { invalidRequest } from '@/lib/base/refusal';
import { parseInput } from './parse';

const VECTOR_ID = /^[A-Z]{1,2}-[0-9]{2,3}[a-z]?$/;

export const exerciseField = z
  .string()
  .max(7)
  .regex(VECTOR_ID, 'must be a vector id such as "R-06"')
  .describe('A test vector id such as R-06. It labels the ledger entries of this call and has no other effect.')
  .optional();

const labelSchema = z.object({ exercise: exerciseField });

export interface Labelled {
  input: unknown;
  exercise: string | undefined;
  repairs: string[];
}

/** Takes the label off first, so that it reaches the ledger even when the rest of the input is refused. */
export function takeExercise(given: unknown, beside: unknown): Labelled {
  const repairs: string[] = [];
  let input = given;
  if (typeof given === 'string' && isRecord(tryParseJson(given))) {
    input = parseCallerJson(given, 'The input');
    repairs.push('The input was a JSON string and was parsed.');
  }
  let label = beside;
  if (isRecord(input) && 'exercise' in input) {
    const { exercise, ...rest } = input;
    label = exercise ?? beside ?? null;
    input = rest;
  }
  if (label === undefined) return { input, exercise: undefined, repairs };
  if (typeof label === 'string' ? label.length > 7 : label !== null) {
    throw invalidRequest('exercise must be a vector id such as "R-06".');
  }
  const { value, warnings } = parseInput(labelSchema, { exercise: label }, { strict: false });
  return { input, exercise: value.exercise, repairs: [...repairs, ...warnings] };
}
