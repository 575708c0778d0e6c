/** A span that has ended. Times are milliseconds since 1970. */
export interface Span {
  readonly trace: string;
  readonly id: string;
  readonly parent?: string | undefined;
  readonly name: string;
  readonly kind: 'INTERNAL' | 'CLIENT' | 'SERVER';
  readonly start: number;
  readonly end: number;
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
  /** Its error's code. A message may quote the user's data, and stays in the journal. */
  readonly error?: string | undefined;
}
