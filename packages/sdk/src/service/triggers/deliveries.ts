import type { Store } from '@writ/engine-api';
import { newId, sha256 } from '@writ/kernel';
import type { DeliveryView } from '../../api/triggers.ts';

/** What is stored of a delivery. Its payload is not. */
export type Delivered = {
  readonly trigger: string;
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly outcome: DeliveryView['outcome'];
  readonly id?: string | undefined;
  readonly type?: string | undefined;
  readonly reason?: string | undefined;
  readonly run?: string | undefined;
  readonly follows?: string | undefined;
};

/** For each trigger. The three count apart, so that strangers and ignored events cannot push out what started a run. */
const KEPT = { started: 100, refused: 20, other: 100 };
const TEXT_LENGTH = 500;

/** The latest deliveries of a project's triggers. */
export function deliveriesOf(store: Store, project: string) {
  const records = store.records(`deliveries ${project}`);
  const keyOf = (kind: keyof typeof KEPT, { trigger, at }: Pick<Delivered, 'trigger' | 'at'>, mark: string) =>
    `${trigger} ${kind} ${new Date(at).toISOString()} ${sha256(mark).slice(0, 16)}`;
  return {
    /** Deliveries with the same time and `mark` are one, however many processes see it. */
    async add(delivered: Delivered, mark = newId()): Promise<void> {
      const { trigger, outcome } = delivered;
      const kind = outcome === 'started' || outcome === 'refused' ? outcome : 'other';
      const fields = Object.entries(delivered).flatMap(([name, value]) =>
        value === undefined ? [] : [[name, typeof value === 'string' ? clip(value, TEXT_LENGTH) : value]],
      );
      await records.putIfAbsent(keyOf(kind, delivered, mark), Object.fromEntries(fields));
      for (const { key } of (await records.list(`${trigger} ${kind} `)).slice(0, -KEPT[kind]))
        await records.delete(key);
    },
    async find(which: Pick<Delivered, 'trigger' | 'at'>, mark: string): Promise<Delivered | undefined> {
      const found =
        (await records.get(keyOf('started', which, mark))) ?? (await records.get(keyOf('other', which, mark)));
      return found as Delivered | undefined;
    },
    /** Newest first. */
    async list(): Promise<Delivered[]> {
      return (await records.list()).map(({ value }) => value as Delivered).sort((a, b) => b.at - a.at);
    },
  };
}

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
