import type { Decision, Groups, PolicyText, Rule } from '@writ/doctrine';
import type { Actor, Effect } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';

/** The policy of a project and all its packs, with the floors under it. It is plain JSON. */
export type Policy = Rules & {
  /** Relative to a step's surface, or absolute. */
  readonly paths: { readonly read: readonly string[]; readonly write: readonly string[] };
  /** The files in which packs and floors state policy. Like `writ.yaml`, they are never written. */
  readonly packFiles?: readonly string[];
  readonly floors?: readonly Floor[];
};

/** A policy that a project cannot weaken, with that of its own packs. */
export type Floor = Rules & { readonly file: string; readonly paths?: PolicyText['paths'] };

/** What a project or a floor states about actions. */
export type Rules = {
  readonly edition?: 1 | 2;
  readonly groups?: Groups;
  /** Absent if nobody gives a list, which is not the same as an empty one. */
  readonly programs?: readonly string[];
  readonly hosts?: readonly string[];
  /** The `commands:` of each file. */
  readonly commands?: readonly NonNullable<PolicyText['commands']>[];
  /** Only what differs from Writ's own table. */
  readonly defaults: NonNullable<PolicyText['defaults']>;
  readonly rules: readonly (Rule & {
    /** The pack that it comes from, `project` or `floor`. */ readonly origin: string;
  })[];
};

/** Somebody with a name. `groups` are those that their sign-in supplied, beside those that list the name. */
export type Person = { readonly by: string; readonly groups?: readonly string[] | undefined };

/** A person's reason to pass the rules that let them. */
export type Override = Person & { readonly reason: string };

/** Who an action is for, and when and where it is judged. */
export interface Asker extends Partial<Person> {
  /** Milliseconds since 1970. Default: the present. */
  readonly now?: number | undefined;
  readonly overrides?: readonly Override[] | undefined;
  /** All that the action changes is in a worktree of Writ's own. */
  readonly contained?: boolean | undefined;
}

/** Whom one rule or `approve` step wants an approval from. */
export type Approvers = {
  /** Names and groups, as written. Absent if anyone may answer. */
  readonly from?: readonly string[];
  /** The names among them, and the members of the groups. */
  readonly members?: readonly string[];
  readonly count: number;
  /** Whether the run's starter counts. */
  readonly selfApprove: boolean;
};

/** Something about to be done, whichever way it was written. */
export interface Action extends Asker {
  /** With its provider: `github repo delete`. */
  readonly name: string;
  /** Other names of the same action. Any rule matches them. */
  readonly aliases?: readonly string[] | undefined;
  /** How it was asked for, such as `command run`. A rule that matches only this can tighten a verdict, never loosen it. */
  readonly spelled?: string | undefined;
  readonly effect: Effect;
  /** The effect before the project's own settings changed it. A floor judges this one. */
  readonly floorEffect?: Effect | undefined;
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
  /** The verdict if no rule decides, in place of the project's lists and defaults. Floors still judge by theirs. */
  readonly fallback?: Verdict | undefined;
  /** Only `deny` and `ask` rules judge it: no list does, and no default. */
  readonly rulesOnly?: boolean | undefined;
}

export type Verdict = {
  readonly decision: Decision;
  readonly reason: string;
  readonly hint?: string;
  /** With `ask`: every one of them must be met, and `--yes` meets none. */
  readonly approvers?: readonly Approvers[] | undefined;
  /** The rules that it would have met, and who passed them. */
  readonly overridden?: readonly { readonly rule: string; readonly by: string; readonly reason: string }[] | undefined;
  /** The stricter verdict that values which are not known yet could still bring. */
  readonly atWorst?: Verdict;
};
