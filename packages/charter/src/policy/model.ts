import type { Decision, PolicyText, Rule } from '@writ/doctrine';
import type { Actor, Effect } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';

/** The policy of a project and all its packs. It is plain JSON. */
export type Policy = {
  /** Absent if nobody gives a list, which is not the same as an empty one. */
  readonly programs?: readonly string[];
  readonly hosts?: readonly string[];
  /** Relative to a step's surface, or absolute. */
  readonly paths: { readonly read: readonly string[]; readonly write: readonly string[] };
  /** The files in which packs state policy. Like `writ.yaml`, they are never written. */
  readonly packFiles?: readonly string[];
  /** Only what differs from Writ's own table. */
  readonly defaults: NonNullable<PolicyText['defaults']>;
  readonly rules: readonly (Rule & { /** The pack that it comes from, or `project`. */ readonly origin: string })[];
};

/** Something about to be done, whichever way it was written. */
export interface Action {
  /** With its provider: `github repo delete`. */
  readonly name: string;
  /** Other names of the same action. Any rule matches them. */
  readonly aliases?: readonly string[] | undefined;
  /** How it was asked for, such as `command run`. A rule that matches only this can tighten a verdict, never loosen it. */
  readonly spelled?: string | undefined;
  readonly effect: Effect;
  readonly resource?: string | undefined;
  readonly actor: Actor;
  readonly capability: string;
  /** It is a raw request. */
  readonly raw?: boolean | undefined;
  /** The first word of a command line, as written. */
  readonly program?: string | undefined;
  /** As in `URL.host`: with a port only if that is not the scheme's default. */
  readonly host?: string | undefined;
  readonly params?: JsonObject | undefined;
  /** Values that are not known yet are left out, and the verdict is the mildest that they could still bring. */
  readonly partial?: boolean | undefined;
}

export type Verdict = {
  readonly decision: Decision;
  readonly reason: string;
  readonly hint?: string;
  /** The stricter verdict that values which are not known yet could still bring. */
  readonly atWorst?: Verdict;
};
