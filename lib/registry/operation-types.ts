// What each operation takes and gives, read from its schemas. Types only, for whoever calls one.

import type { z } from 'zod';
import type { BuiltInService } from './services';

type AnyOperation = BuiltInService['operations'][number];
type Named<Name> = Extract<AnyOperation, { name: Name }>;

type ServiceOffering<Name, Candidate = BuiltInService> = Candidate extends BuiltInService
  ? Name extends Candidate['operations'][number]['name']
    ? Candidate
    : never
  : never;

export type OperationName = AnyOperation['name'];

/** The id of the agent that offers it. Any string where a family of agents does, as the venues do. */
export type AgentOf<Name extends OperationName> = ServiceOffering<Name>['id'];

export type InputOf<Name extends OperationName> = z.input<Named<Name>['input']>;

export type OutputOf<Name extends OperationName> = z.output<Named<Name>['output']> & { warnings?: string[] };
