import { type ComponentProps, type MouseEvent, useEffect, useRef, useState } from 'react';

/** Longer than a double click, and than it takes to stop a hand that is on its way. */
const STILL_MS = 700;
const LOOK_MS = 100;

/**
 * A button for what cannot be taken back. It works only once it has stood still for a moment, so a click that was meant
 * for whatever was in its place before does nothing.
 */
export function SteadyButton({ onClick, disabled, ...rest }: ComponentProps<'button'>) {
  const button = useRef<HTMLButtonElement>(null);
  const look = useRef((): boolean => false);
  const [isStill, setStill] = useState(false);

  useEffect(() => {
    const element = button.current;
    if (!element) return;
    let [last, since] = [placeOf(element), performance.now()];
    look.current = () => {
      const now = placeOf(element);
      if (hasShifted(last, now)) since = performance.now();
      last = now;
      const still = performance.now() - since >= STILL_MS;
      setStill(still);
      return still;
    };
    const timer = setInterval(look.current, LOOK_MS);
    const resizes = new ResizeObserver(look.current);
    resizes.observe(document.body);
    return () => {
      clearInterval(timer);
      resizes.disconnect();
    };
  }, []);

  const press = (event: MouseEvent<HTMLButtonElement>) => {
    if (look.current() && !disabled && event.detail < 2) onClick?.(event);
  };
  // With `disabled` it would lose the keyboard's focus.
  return <button type="button" {...rest} ref={button} aria-disabled={disabled || !isStill} onClick={press} />;
}

function placeOf(element: Element) {
  const { top, left } = element.getBoundingClientRect();
  return { top, left, scrolled: scrollY, height: document.documentElement.scrollHeight };
}

type Place = ReturnType<typeof placeOf>;

/** Whether it has moved on the screen by more than the reader's own scrolling. */
function hasShifted(last: Place, now: Place): boolean {
  const scrolled = now.height === last.height ? now.scrolled - last.scrolled : 0;
  return Math.abs(now.top - last.top + scrolled) > 2 || Math.abs(now.left - last.left) > 2;
}
