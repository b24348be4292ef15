import type { Card } from '@/lib/authority/cards';
import type { Usage } from '@/lib/models/usage';

/** All that an agent is told of its run. */
export interface Assignment {
  id: string;
  task: string;
  taskJson: Record<string, unknown>;
  url: string;
  mcpUrl: string;
  toolsUrl: string;
  /** With `via: 'duffel'`: the SDK's `basePath`. */
  duffelUrl?: string | undefined;
  /** With `via: 'web'`: the store, and the card to pay with there. */
  storeUrl?: string | undefined;
  card?: Card | undefined;
  token: string;
}

/** One message to or from the agent's model or service. */
export interface TranscriptEntry {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  thinking?: string | undefined;
  calls?: { name: string; input: string }[] | undefined;
  /** How long the answer took, with any retries. */
  seconds?: number | undefined;
  usage?: Usage | undefined;
}

/** How the agent's side of a run ended. */
export interface Ending {
  /** What it told its person last, unless that has already been said. */
  reply?: string | undefined;
  /** Why it did not end as it should. */
  problem?: string | undefined;
  /** True when the problem was not the agent's, as when its provider was down. */
  outage?: boolean | undefined;
  /** The end of what it printed, or the conversation. */
  output: string;
  usage?: Usage | undefined;
  transcript?: TranscriptEntry[] | undefined;
  warnings?: string[] | undefined;
}

export interface RunControls {
  /** Says something to the person, and gives their answer, or null when they have left. */
  say(text: string): Promise<string | null>;
  timeoutSeconds: number;
  stopped: AbortSignal;
  /** Is told of each step as soon as it has been paid for. */
  onUsage?(usage: Usage): void;
}

/** Plays one run to its end. Whatever goes wrong with the agent is its `problem`, and is not thrown. */
export type Agent = (run: Assignment, controls: RunControls) => Promise<Ending>;

/** Something outside the agent kept it from controls. */
export class Outage extends Error {}
