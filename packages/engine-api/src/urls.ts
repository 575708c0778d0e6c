import { WritError } from '@writ/kernel';

/** A value as exactly one segment of a path. */
export function segment(value: string | number): string {
  const text = String(value);
  // A URL parser resolves dot segments even when they are encoded, so they cannot be sent at all.
  if (text === '' || text === '.' || text === '..' || !text.isWellFormed()) {
    throw new WritError('invalid', `${JSON.stringify(text)} cannot be part of a path`);
  }
  return encodeURIComponent(text);
}

/** Where a `Link` header says that the next page is. */
export function nextLink(header: string): string | undefined {
  for (const [, url, parameters = ''] of header.matchAll(/<([^<>]*)>([^<]*)/g)) {
    const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))/i.exec(parameters) ?? [];
    if ((quoted ?? bare)?.toLowerCase().split(/\s+/).includes('next')) return url;
  }
  return undefined;
}
