import { createHash } from 'node:crypto';
import { isObject, type Json } from '@writ/kernel';
import type { Large } from '../../model/events.ts';
import { weightOf } from '../../model/weight.ts';

export type Known = ReturnType<typeof createKnown>;

const SLICE = 2 ** 16;

/** Recognizes the outputs that a run has stored, when they turn up within a later one. */
export function createKnown() {
  const verbatim = new WeakMap<object, Large>();
  // Sealing copies a value that holds a secret, so those are known by their weight, and then by their content.
  const sealedCopies = new Map<number, Map<string, Large>>();

  function find(sealed: Json): Large | undefined {
    if (typeof sealed !== 'object' || sealed === null) return undefined;
    return verbatim.get(sealed) ?? sealedCopies.get(weightOf(sealed))?.get(fingerprint(sealed));
  }

  /** The length of a sealed value's JSON, which may be more than one text can hold. */
  function bytesOf(sealed: Json): number {
    if (typeof sealed === 'string') return textBytes(sealed);
    if (typeof sealed !== 'object' || sealed === null || weightOf(sealed) < 1024) return jsonBytes(sealed);
    const known = find(sealed);
    if (known) return known.bytes;
    const members = isObject(sealed) ? Object.entries(sealed).filter(([, member]) => member !== undefined) : undefined;
    const sizes = members?.map(([key, member]) => textBytes(key) + 1 + bytesOf(member));
    return (sizes ?? (sealed as Json[]).map(bytesOf)).reduce((sum, bytes) => sum + bytes + 1, 1);
  }

  return {
    find,
    bytesOf,
    /** `held` is what the run holds, which is `sealed` itself or its stand-in if it has no secret. */
    add(large: Large, sealed: Json, held: Json | undefined): void {
      if (typeof sealed !== 'object' || sealed === null) return;
      if (held) return void verbatim.set(sealed, large).set(held as object, large);
      const weight = weightOf(sealed);
      sealedCopies.set(weight, (sealedCopies.get(weight) ?? new Map()).set(fingerprint(sealed), large));
    },
  };
}

const jsonBytes = (value: Json) => Buffer.byteLength(JSON.stringify(value) ?? 'null');

function textBytes(text: string): number {
  let bytes = 2;
  for (let start = 0; start < text.length; ) {
    const end = start + SLICE + ((text.codePointAt(start + SLICE - 1) ?? 0) > 0xffff ? 1 : 0);
    bytes += jsonBytes(text.slice(start, end)) - 2;
    start = end;
  }
  return bytes;
}

function fingerprint(value: Json): string {
  const hash = createHash('sha256');
  const add = (each: Json | undefined): void => {
    if (typeof each !== 'object' || each === null || weightOf(each) < SLICE) hash.update(`${JSON.stringify(each)},`);
    else {
      hash.update(isObject(each) ? `keys ${JSON.stringify(Object.keys(each))}` : `${each.length}:`);
      for (const member of Object.values(each)) add(member);
    }
  };
  add(value);
  return hash.digest('base64');
}
