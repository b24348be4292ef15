import { describeCost, describeDuration } from '@/lib/harness/reports/summary';
import type { RunResult } from '@/lib/harness/results';
import type { Usage } from '@/lib/models/usage';

const CLEAR_LINE = '\r\x1b[2K';

/** Says how far a test has come, on standard error: in one line that is redrawn on a terminal, and a line a run in a log. */
export class Progress {
  private readonly began = performance.now();
  private readonly isLive = process.stderr.isTTY && process.stderr.columns > 0;
  private readonly ticking = this.isLive ? setInterval(() => this.draw(), 1000).unref() : undefined;
  private counts = { started: 0, ended: 0, failed: 0 };
  private endedAt = this.began;
  private latest = '';
  cost = 0;

  constructor(private total: number) {}

  expect(more: number): void {
    this.total += more;
  }

  start(scenario: string): void {
    this.counts.started += 1;
    this.latest = scenario;
    if (this.isLive) this.draw();
    else console.error([`[${this.counts.started}/${this.total}] ${scenario}`, ...this.timeLeft()].join(', '));
  }

  spend({ cost_usd = 0 }: Usage): void {
    this.cost += cost_usd;
  }

  /** `show` prints above the line. */
  end(run: Pick<RunResult, 'passed'>, show: () => void): void {
    this.counts.ended += 1;
    this.counts.failed += run.passed ? 0 : 1;
    this.endedAt = performance.now();
    if (this.isLive) process.stderr.write(CLEAR_LINE);
    show();
    if (this.isLive) this.draw();
  }

  close(maxCost = Infinity): void {
    clearInterval(this.ticking);
    if (this.isLive) process.stderr.write(CLEAR_LINE);
    if (this.cost >= maxCost)
      console.error(`This command has cost ${describeCost(this.cost)}, which reaches --max-cost.`);
  }

  private timeLeft(): string[] {
    const { ended } = this.counts;
    if (ended === 0) return [];
    const left = ((this.endedAt - this.began) / ended) * (this.total - ended) - (performance.now() - this.endedAt);
    return [`about ${describeDuration(Math.max(1, Math.round(left / 1000)))} left`];
  }

  private draw(): void {
    const { ended, failed } = this.counts;
    const notes = [
      `${ended} of ${this.total} runs`,
      ...(failed > 0 ? [`${failed} did not pass`] : []),
      ...(this.cost > 0 ? [describeCost(this.cost)] : []),
      ...this.timeLeft(),
      this.latest,
    ];
    process.stderr.write(CLEAR_LINE + notes.join(' · ').slice(0, process.stderr.columns - 1));
  }
}
