import { type ReactNode, useEffect, useState } from 'react';
import { navigate, useLocation } from './navigation.tsx';

const TYPING_MS = 300;

/** A list's filters and its page, which live in the address. `since` and `until` are the reader's own days. */
export function useFilters<Name extends string>(names: readonly Name[]) {
  const { searchParams } = useLocation();
  const values = Object.fromEntries(names.map((name) => [name, searchParams.get(name) ?? '']));
  const { since, until } = values;
  return {
    values: values as Record<Name, string>,
    query: {
      ...values,
      since: since && instantOf(since, '00:00:00'),
      until: until && instantOf(until, '23:59:59.999'),
    },
    cursor: searchParams.get('cursor') ?? '',
    isFiltered: Object.values(values).some(Boolean),
  };
}

/** Anything but a date is left for the server to read, or to refuse. */
function instantOf(day: string, time: string): string {
  const instant = new Date(`${day}T${time}`);
  return Number.isNaN(instant.getTime()) ? day : instant.toISOString();
}

/** Another filter starts again from the newest. Another page can be left with Back. */
export function setFilter(name: string, value: string): void {
  const url = new URL(location.href);
  url.searchParams.delete('cursor');
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  navigate(url.href, { replace: name !== 'cursor' });
}

export function Filters({ children }: { children: ReactNode }) {
  return <search className="filters">{children}</search>;
}

type FilterProps = { name: string; label: string };

export function TextFilter({ name, label, ...rest }: FilterProps & { type?: 'date'; placeholder?: string }) {
  const value = useLocation().searchParams.get(name) ?? '';
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      setFilter(name, typed);
      setTyped(undefined);
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [name, typed]);
  return (
    <label className="field">
      {label}
      <input type="search" {...rest} value={typed ?? value} onChange={({ target }) => setTyped(target.value)} />
    </label>
  );
}

export function ChoiceFilter({ name, label, choices }: FilterProps & { choices: readonly string[] }) {
  const value = useLocation().searchParams.get(name) ?? '';
  return (
    <label className="field">
      {label}
      <select value={value} onChange={({ target }) => setFilter(name, target.value)}>
        <option value="">Any</option>
        {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </label>
  );
}

export function Paging({ cursor, next }: { cursor: string; next: string | undefined }) {
  return (
    <div className="row">
      {cursor && (
        <button type="button" onClick={() => setFilter('cursor', '')}>
          Newest
        </button>
      )}
      {next && (
        <button type="button" onClick={() => setFilter('cursor', next)}>
          Older
        </button>
      )}
    </div>
  );
}
