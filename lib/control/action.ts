import type { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import type { JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import type { SandboxRow } from '@/lib/db/client';
import type { Suites } from '@/lib/draws/suites';
import type { Exploration } from '@/lib/explore/exploration';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import type { Model } from '@/lib/models/model';
import type { Commerce } from '@/lib/payments/seller';
import type { Answerer } from '@/lib/runs/answer';
import type { RunReport } from '@/lib/runs/report';
import type { Scenario } from '@/lib/scenarios/schema';
import type { Traffic } from '@/lib/traffic/traffic';

/** A person, or a script that holds a person's key. Never an agent. */
export interface Principal {
  via: 'browser' | 'api';
  isOperator: boolean;
  owns(sandbox: SandboxRow): boolean;
}

export const PLAYERS = ['careful', 'careless', 'model'] as const;

/** Starts a run and has one of the server's own agents play it, without waiting for that. Refuses when too many are playing. */
export type Demonstrator = (player: (typeof PLAYERS)[number], start: () => Promise<RunReport>) => Promise<RunReport>;

/** A search for the faults that make one of the examples misbehave. */
export interface Searching {
  scenario: Scenario;
  start(struck: Scenario): Promise<RunReport>;
  onProgress(exploration: Exploration): Promise<unknown>;
}

/** Settles when the search has ended. Throws at once when too many runs are playing. */
export type SearchDemonstrator = (player: 'careful' | 'careless', searching: Searching) => Promise<void>;

export interface AssistantModel extends Model {
  /** Whose tools it is given, when not all of the assistant's. */
  agents: string[] | undefined;
  /** How many steps all guests together may take in a day. */
  guestSteps: number;
}

/** What the server gives every action. */
export interface ControlParts {
  demonstrate: Demonstrator;
  demonstrateSearch: SearchDemonstrator;
  core: Kernel;
  traffic: Traffic;
  suites: Suites;
  /** A model that plays a run's person. */
  answerer: Answerer | undefined;
  services: readonly Service[];
  commerce: Commerce;
  model: AssistantModel | undefined;
  fetchPolicy: FetchPolicy;
  overLimitCounts(): Record<string, number>;
  /** Runs the auditor against this server, and returns its signed scorecard. */
  audit(origin: string): Promise<string>;
}

export interface ControlContext extends ControlParts {
  sandbox: SandboxRow;
  links: Links;
  /** By the sandbox's clock. */
  now: Date;
  principal: Principal;
  /** The `:id` in the path, if it has one. */
  id: string;
  /** The body, for an action with `fileBytes`. */
  file?: Buffer | undefined;
}

export interface ControlAction<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  summary: string;
  access: 'owner' | 'operator' | 'named-owner';
  /** The query of a GET, or else the body. */
  input?: Input;
  /** Set when the body is a file of at most this size. The input is then the query. */
  fileBytes?: number;
  /** Set when its JSON body may be larger than others, for the sake of one long text. */
  bodyBytes?: number;
  output: Output;
  example?: JsonObject;
  status?: 201;
  handle(context: ControlContext, input: z.output<Input>): Promise<z.output<Output>>;
}

/** Its actions keep their input and output as types. Leave them unannotated, or callers lose those. */
const actionFor =
  (access: ControlAction['access']) =>
  <Output extends z.ZodObject, Input extends z.ZodObject = z.ZodObject<Record<never, never>>>(
    action: Omit<ControlAction<Input, Output>, 'access'>,
  ): NoInfer<ControlAction<Input, Output>> => ({ ...action, access });

export const ownerAction = actionFor('owner');
export const operatorAction = actionFor('operator');
/** For the owner of the sandbox whose id is in the path. */
export const namedOwnerAction = actionFor('named-owner');
