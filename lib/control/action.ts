import type { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import type { JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import type { SandboxRow } from '@/lib/db/client';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import type { Till } from '@/lib/payments/till';
import type { Method } from '@/lib/protocols/http/route';
import type { Scenario } from '@/lib/proving/scenarios/schema';
import type { Traffic } from '@/lib/proving/traffic';
import type { ModelSettings } from './model';

/** A person, or a script that holds a person's key. Never an agent. */
export interface Principal {
  via: 'browser' | 'api';
  isOperator: boolean;
  owns(sandbox: SandboxRow): boolean;
}

export interface ControlContext {
  core: Kernel;
  traffic: Traffic;
  scenarios(): Scenario[];
  services: readonly Service[];
  till: Till;
  model: ModelSettings | undefined;
  fetchPolicy: FetchPolicy;
  overLimitCounts(): Record<string, number>;
  /** Runs the auditor against this server, and returns its signed scorecard. */
  audit(origin: string): Promise<string>;
  sandbox: SandboxRow;
  links: Links;
  /** By the sandbox's clock. */
  now: Date;
  principal: Principal;
  /** The `:id` in the path, if it has one. */
  id: string;
}

export interface ControlAction<Input extends z.ZodObject = z.ZodObject> {
  method: Method;
  /** Below `/api/control`. */
  path: `/${string}`;
  summary: string;
  /** `named-owner` is the owner of the sandbox whose id is in the path. */
  access: 'owner' | 'operator' | 'named-owner';
  /** The query of a GET, or else the body. */
  input?: Input;
  example?: JsonObject;
  status?: 201;
  handle(context: ControlContext, input: z.output<Input>): Promise<object>;
}

/** Infers the type of an action's input from its schema. */
export function defineAction<Input extends z.ZodObject>(action: ControlAction<Input>): ControlAction {
  return action;
}
