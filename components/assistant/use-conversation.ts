import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { getDocument } from '@/components/api/http';
import { mintPageToken, pageToken } from '@/components/api/page-token';
import { useControl } from '@/components/api/queries';
import type { Draft } from '@/components/forms/fields';
import { useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { ASSISTANT_AGENTS } from '@/lib/base/assistant-agents';
import { leanToolsPath } from '@/lib/base/links';
import { messageOf } from '@/lib/base/startup-error';
import type { Agent } from './agent';
import type { CallTool } from './mcp-tools';
import { modelAgent } from './model-agent';
import { type Entry, recordingStage, type Write } from './transcript';
import { ended, unfinishedTurn, useKeptEntries } from './use-kept-entries';

export const MCP_PATH = leanToolsPath([...ASSISTANT_AGENTS, 'shop']);
const ASSISTANT_SUBJECT = 'assistant';
const REISSUED = 'I have a new token. Ask me again.';

/** The requests that were withdrawn since the page loaded, as when the person went to another page. */
const withdrawn = new Set<string>();

export type Driver = 'script' | 'model';

export interface Conversation {
  entries: Entry[];
  busy: boolean;
  send(message: string): void;
  /** Confirms the open card or, with nothing, sets it aside. */
  answer(draft?: Draft): void;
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
      // The script pays for no tokens, and reads whole answers.
      new URL(basePath + (driver === 'model' ? MCP_PATH : MCP_PATH.replace('lean=1', 'lean=0')), location.href),
      async (renew) => (await (renew ? mintPageToken : pageToken)(sandbox.id, control, ASSISTANT_SUBJECT)).token,
    );
  }

  return () => Promise.all([agent(), tools()]);
}

export function useConversation(driver: Driver): Conversation {
  const [setUp, now] = [useSetUp(driver), useNow()];
  const [{ sandbox }, control] = [useSandbox(), useControl()];
  const [entries, setEntries] = useKeptEntries(sandbox.id);
  const session = useRef<[Agent, CallTool]>(undefined);
  const turn = useRef<AbortController>(undefined);
  const answerCard = useRef<Conversation['answer']>(undefined);

  function withdraw(id: string): Promise<unknown> {
    withdrawn.add(id);
    return control('DELETE /consents/:id', { id }).catch(() => undefined);
  }

  const add = (entry: Entry): void => setEntries((before) => [...before, entry]);

  /** The script does the same again when it is given the same answers, so `replayed` takes it back to where it was. */
  async function play({ message, replayed = [] }: { message: string; replayed?: Entry[] }): Promise<void> {
    turn.current = new AbortController();
    const { signal } = turn.current;
    const asked = new Set<string>();
    const write: Write = (entry) => {
      if (entry.kind === 'decision') asked.add(entry.consentId);
      const kept = replayed.shift();
      if (!kept) add(entry);
      return {
        kept,
        revise: (revised) =>
          setEntries((before) => before.map((other) => (other === (kept ?? entry) ? revised : other))),
      };
    };
    write({ kind: 'person', text: message });
    try {
      session.current ??= await setUp();
      const [agent, callTool] = session.current;
      const onCard = (answer: Conversation['answer']): void => {
        answerCard.current = answer;
      };
      await agent(message, recordingStage(callTool, write, { now, signal, onCard }));
    } catch (error) {
      await Promise.all([...asked].map(withdraw));
      setEntries((before) => before.map(ended));
      add(signal.aborted ? { kind: 'agent', text: 'Stopped.' } : { kind: 'failure', text: messageOf(error) });
    }
  }
  const { mutate, isPending } = useMutation({ mutationFn: play });

  const pickUp = useEffectEvent(() => {
    const replayed = unfinishedTurn(entries);
    const waiting = replayed.flatMap((entry) =>
      entry.kind === 'decision' && entry.status === 'pending' ? entry.consentId : [],
    );
    const isScripted = driver === 'script' && (replayed.length === 1 || replayed.some(({ kind }) => kind === 'card'));
    const canGoOn = isScripted && !waiting.some((id) => withdrawn.has(id));
    if (canGoOn && replayed[0]?.kind === 'person') return mutate({ message: replayed[0].text, replayed });
    for (const id of waiting) void withdraw(id);
    if (entries.length > 0 && entries.at(-1)?.kind !== 'break') setEntries([...entries.map(ended), { kind: 'break' }]);
  });
  useEffect(() => {
    pickUp();
    // An agent that nobody is watching should not go on to act on an approval.
    return () => turn.current?.abort();
  }, []);

  const reissuing = useMutation({
    mutationFn: () => mintPageToken(sandbox.id, control, ASSISTANT_SUBJECT),
    onSuccess: () => add({ kind: 'agent', text: REISSUED }),
    onError: (error) => add({ kind: 'failure', text: messageOf(error) }),
  });
  const latest = entries.findLast(
    (entry) => entry.kind === 'call' || (entry.kind === 'agent' && entry.text === REISSUED),
  );
  const isRevoked = latest?.kind === 'call' && latest.answer?.refusal?.code === 'identity_revoked';

  return {
    entries,
    busy: isPending || reissuing.isPending,
    send: (message) => mutate({ message }),
    answer: (draft) => answerCard.current?.(draft),
    stop: () => turn.current?.abort(),
    reissue: isRevoked ? () => reissuing.mutate() : undefined,
  };
}
