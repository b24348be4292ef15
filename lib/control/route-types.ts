// What each control action takes and gives, read from its schemas. Types only, for whoever calls one.

import type { z } from 'zod';
import type { ControlActions } from './routes';

/** A method and a path below `/api/control`, as in `DELETE /mandates/:id`. */
export type ControlRoute = keyof ControlActions;

type Fields<Route extends ControlRoute> = z.input<NonNullable<ControlActions[Route]['input']>>;

/** Its query or body, with the `id` that fills its path if it has one. */
export type ControlInput<Route extends ControlRoute> = Route extends `${string}/:id${string}`
  ? { id: string } & (Fields<Route> extends Record<string, never> ? unknown : Fields<Route>)
  : Fields<Route>;

export type ControlOutput<Route extends ControlRoute> = z.output<ControlActions[Route]['output']>;

/** The input, which may be left out when none of it is required. */
export type ControlArguments<Route extends ControlRoute, More extends unknown[] = []> =
  Record<never, never> extends ControlInput<Route>
    ? [input?: ControlInput<Route>, ...More]
    : [input: ControlInput<Route>, ...More];
