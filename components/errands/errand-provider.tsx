import { useQueryClient } from '@tanstack/react-query';
import { createContext, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useControl } from '@/components/api/queries';
import { STATUS_KEY } from '@/components/api/query-client';
import { keepInTab, keptInTab } from '@/components/api/tab-storage';
import { useCall } from '@/components/api/use-operation';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { type Progress, runErrand } from './run-errand';

/** Each by what it is about, such as an order's id. */
type ByTopic = Record<string, Progress | undefined>;

export interface Errands {
  byTopic: ByTopic;
  /** Like `forget`, it does nothing while an errand about that topic is under way. */
  start(topic: string, errand: Pick<Progress, 'script' | 'terms'>): void;
  forget(topic: string): void;
  resume(topic: string): void;
}

export const ErrandsContext = createContext<Errands | undefined>(undefined);

/** Runs this tab's errands above its pages, so that they go on from page to page, and picks them up after a reload. */
export function ErrandProvider({ children }: { children: ReactNode }): ReactNode {
  const [send, control, client] = [useCall(), useControl(), useQueryClient()];
  const store = `errands.${useSandbox().sandbox.id}`;
  const [byTopic, show] = useState<ByTopic>({});
  const latest = useRef<ByTopic>(undefined);
  const resumers = useRef<Record<string, () => void>>({});
  const isUnderWay = (topic: string): boolean => Boolean(latest.current?.[topic] && !latest.current[topic].ending);

  /** At once, and not in an effect, so that no call is sent before the tab would remember it. */
  function keep(change: ByTopic): void {
    latest.current = { ...latest.current, ...change };
    keepInTab(store, latest.current);
    show(latest.current);
  }

  function run(topic: string, progress: Progress): void {
    void runErrand(progress, {
      send,
      control,
      note(change) {
        keep({ [topic]: { ...progress, ...latest.current?.[topic], ...change } });
        if (change.exchanges) void client.invalidateQueries({ queryKey: [STATUS_KEY] });
      },
      resumed: () => new Promise((resume) => Object.assign(resumers.current, { [topic]: resume })),
    });
  }

  const pickUp = useEffectEvent(() => {
    if (latest.current) return;
    const kept = (keptInTab(store) as ByTopic | undefined) ?? {};
    keep(kept);
    for (const [topic, progress] of Object.entries(kept)) if (progress && !progress.ending) run(topic, progress);
  });
  useEffect(() => pickUp(), []);

  const errands: Errands = {
    byTopic,
    start(topic, errand) {
      if (isUnderWay(topic)) return;
      keep({ [topic]: undefined });
      run(topic, { ...errand, results: [], exchanges: [] });
    },
    forget(topic) {
      if (latest.current?.[topic]?.ending) keep({ [topic]: undefined });
    },
    resume: (topic) => resumers.current[topic]?.(),
  };
  return <ErrandsContext value={errands}>{children}</ErrandsContext>;
}
