import { useEffect, useRef, useState } from 'react';

/** The usual longest gap within a double click. */
const REST_MS = 500;
const CONTROLS = 'button, a, summary';

/**
 * Drops the later clicks of a double click, and the repeats of a held Enter, wherever on the page they land.
 * Otherwise they would act on whatever took the first control's place.
 */
export function useSinglePresses(): void {
  useEffect(() => {
    function drop(event: MouseEvent | KeyboardEvent): void {
      const isKey = event instanceof KeyboardEvent;
      const isRepeat = isKey ? event.repeat && event.key === 'Enter' : event.detail > 1;
      if (!isRepeat || !(event.target instanceof Element)) return;
      if (!event.target.closest(isKey ? `${CONTROLS}, input` : CONTROLS)) return;
      event.preventDefault();
      event.stopPropagation();
    }
    const listening = new AbortController();
    for (const type of ['click', 'keydown'] as const)
      window.addEventListener(type, drop, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/**
 * For two presses of one control that the browser doesn't count as a double click. `press` is false while the control
 * rests after the last one. An edit to any field ends the rest, since the next press then asks for something new.
 */
export function useRest(): { isResting: boolean; press(): boolean } {
  // State alone would let through a second press that comes before the next render.
  const resting = useRef(false);
  const [isResting, setResting] = useState(false);

  useEffect(() => {
    if (!isResting) return;
    function wake(): void {
      resting.current = false;
      setResting(false);
    }
    const timer = setTimeout(wake, REST_MS);
    window.addEventListener('input', wake);
    return () => {
      clearTimeout(timer);
      window.removeEventListener('input', wake);
    };
  }, [isResting]);

  function press(): boolean {
    if (resting.current) return false;
    resting.current = true;
    setResting(true);
    return true;
  }
  return { isResting, press };
}
