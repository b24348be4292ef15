import type { KeyboardEvent } from 'react';

const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Keeps to the same line of seats where it can. */
const SIDEWAYS_COST = 4;

/** Arrows go to the nearest free seat on screen, whichever way the aircraft is drawn. */
export function moveAmongSeats(event: KeyboardEvent<HTMLInputElement>): void {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [x, y] = direction;
  const from = event.currentTarget.getBoundingClientRect();
  const seats = event.currentTarget.closest('fieldset')?.querySelectorAll('input') ?? [];
  const [nearest] = [...seats]
    .flatMap((seat) => {
      const to = seat.getBoundingClientRect();
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const ahead = dx * x + dy * y;
      return ahead > from.width / 2 ? { seat, cost: ahead + SIDEWAYS_COST * Math.abs(dx * y + dy * x) } : [];
    })
    .sort((a, b) => a.cost - b.cost);
  nearest?.seat.focus();
  nearest?.seat.click();
}
