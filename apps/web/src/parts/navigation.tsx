import { type ComponentProps, type MouseEvent, useSyncExternalStore } from 'react';

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  dispatchEvent(new PopStateEvent('popstate'));
  if (!replace) scrollTo(0, 0);
}

export function useLocation(): URL {
  const href = useSyncExternalStore(
    (changed) => {
      addEventListener('popstate', changed);
      return () => removeEventListener('popstate', changed);
    },
    () => location.href,
  );
  return new URL(href);
}

/** A path that cannot be decoded is one segment, which names no page. */
export function segmentsOf(pathname: string): string[] {
  try {
    return pathname.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    return [pathname];
  }
}

/** State that lives in the address, so that a link to the page shows the same. */
export function useParam(name: string): [string, (value: string) => void] {
  const set = (value: string) => {
    const url = new URL(location.href);
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    navigate(url.href, { replace: true });
  };
  return [useLocation().searchParams.get(name) ?? '', set];
}

/** The address of a run's page, or of one step on it. */
export function runHref(run: string, step?: string | null): string {
  return `/runs/${run}${step ? `?${new URLSearchParams({ step })}` : ''}`;
}

export function Link({ href, ...rest }: ComponentProps<'a'> & { href: string }) {
  const go = (event: MouseEvent) => {
    if (event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(href);
  };
  return <a href={href} onClick={go} {...rest} />;
}
