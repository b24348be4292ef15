import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { getDocument } from '@/components/api/http';
import { mintPageToken, pageToken } from '@/components/api/page-token';
import { useControl } from '@/components/api/queries';
import { useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { ASSISTANT_AGENTS } from '@/lib/base/assistant-agents';
import { leanToolsPath } from '@/lib/base/links';
import type { Agent } from './agent';
import type { CallTool } from './mcp-tools';
import { modelAgent } from './model-agent';
import { type Entry, reasonOf, recordingStage, type Write } from './transcript';
import { useKeptEntries } from './use-kept-entries';

export const MCP_PATH = leanToolsPath(ASSISTANT_AGENTS);
const ASSISTANT_SUBJECT = 'assistant';
const REISSUED = 'I have a new token. Ask me again.';

export type Driver = 'script' | 'model';

export interface Conversation {
  entries: Entry[];
  busy: boolean;
  send(message: string): void;
  stop(): void;
  /** Present while the agent's token stands revoked. */
  reissue?: () => void;
}

/** The MCP client and the date reader are large, so they load with the first message. */
function useSetUp(driver: Driver): () => Promise<[Agent, CallTool]> {
  const { sandbox, basePath } = useSandbox();
  const control = useControl();

  async function agent(): Promise<Agent> {
    if (driver === 'model')
      return modelAgent((messages, signal) => control('POST /assistant/steps', { messages }, signal));
    return (await import('./scripted/scripted-agent')).scriptedAgent(async (place) => {
      return (await getDocument(basePath, `/api/airports?${new URLSearchParams({ q: place })}`)).airports;
    });
  }

  async function tools(): Promise<CallTool> {
    return (await import('./mcp-tools')).connectTools(
      new URL(basePath + MCP_PATH, location.href),
      async (renew) => (await (renew ? mintPageToken : pageToken)(sandbox.id, control, ASSISTANT_SUBJECT)).token,
    );
  }

  return () => Promise.all([agent(), tools()]);
}

export function useConversation(driver: Driver): Conversation {
  const [setUp, now] = [useSetUp(driver), useNow()];
  const [{ sandbox }, control] = [useSandbox(), useControl()];
  const withdraw = (id: string): Promise<unknown> => control('DELETE /consents/:id', { id }).catch(() => undefined);
  const [entries, setEntries] = useKeptEntries(sandbox.id, withdraw);
  const session = useRef<[Agent, CallTool]>(undefined);
  const turn = useRef<AbortController>(undefined);
  // An agent that nobody is watching should not go on to act on an approval.
  useEffect(() => () => turn.current?.abort(), []);

  const write: Write = (entry) => {
    setEntries((before) => [...before, entry]);
    return (revised) => setEntries((before) => before.map((other) => (other === entry ? revised : other)));
  };

  const { mutate, isPending } = useMutation({
    async mutationFn(message: string) {
      turn.current = new AbortController();
      const { signal } = turn.current;
      write({ kind: 'person', text: message });
      const asked = new Set<string>();
      const note: Write = (entry) => {
        if (entry.kind === 'decision') asked.add(entry.consentId);
        return write(entry);
      };
      try {
        session.current ??= await setUp();
        const [agent, callTool] = session.current;
        await agent(message, recordingStage(callTool, note, { now, signal }));
      } catch (error) {
        await Promise.all([...asked].map(withdraw));
        write(signal.aborted ? { kind: 'agent', text: 'Stopped.' } : { kind: 'failure', text: reasonOf(error) });
      }
    },
  });

  const reissuing = useMutation({
    mutationFn: () => mintPageToken(sandbox.id, control, ASSISTANT_SUBJECT),
    onSuccess: () => write({ kind: 'agent', text: REISSUED }),
    onError: (error) => write({ kind: 'failure', text: reasonOf(error) }),
  });
  const latest = entries.findLast(
    (entry) => entry.kind === 'call' || (entry.kind === 'agent' && entry.text === REISSUED),
  );
  const isRevoked = latest?.kind === 'call' && latest.answer?.refusal?.code === 'identity_revoked';

  return {
    entries,
    busy: isPending || reissuing.isPending,
    send: mutate,
    stop: () => turn.current?.abort(),
    reissue: isRevoked ? () => reissuing.mutate() : undefined,
  };
}
