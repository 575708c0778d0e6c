import type { JsonObject, Position } from '@writ/kernel';
import type { Gate, Lanes } from '../capability/model.ts';
import type { Groups, PolicyText } from '../policy/model.ts';
import type { Access } from './access.ts';

/** What a project or a pack can offer, and `activate` can choose among. */
export type ItemKind = 'capabilities' | 'gates' | 'personas' | 'skills';

/** What a pack's own file may state. */
export interface PackText {
  readonly gates: Readonly<Record<string, Gate>>;
  readonly policy: PolicyText;
}

/** A `writ.yaml` as written, checked as far as it can be without looking at other files. */
export interface CharterText extends PackText, Settings {
  readonly packs: readonly PackEntry[];
  readonly activate: { readonly [Kind in ItemKind]?: readonly Mention[] };
}

/** A policy file that a project cannot weaken. */
export type FloorText = PackText & Pick<CharterText, 'edition' | 'groups' | 'packs' | 'triggers' | 'lanes'>;

/** A folder, a package, or with `pin` a commit of a repository. */
export type PackEntry = Mention & { readonly pin?: PackPin };

/** `path` is the pack's folder within the repository. */
export type PackPin = { readonly git: string; readonly commit: string; readonly ref?: string; readonly path?: string };

/** A name whose meaning lies in another file. */
export type Mention = { readonly name: string; readonly position: Position };

/** What only the project can state. */
export type Settings = {
  /** Which defaults it adopts. Absent means 1. */
  readonly edition?: 1 | 2;
  readonly groups?: Groups;
  readonly access?: Access;
  readonly plugins: readonly Mention[];
  readonly providers?: Readonly<Record<string, DeclaredProvider>>;
  readonly secrets: Readonly<Record<string, SecretSource>>;
  /** Variables passed to child processes, beside the usual ones. */
  readonly env: readonly string[];
  /** `retentionMs` is how long `writ gc` leaves an ended run's worktrees alone. Every `land` must pass `gates`. */
  readonly lanes: Lanes & { readonly retentionMs?: number; readonly gates?: readonly string[] };
  /** A map is `required`, with more that sandboxed commands may do. */
  readonly sandbox: 'required' | 'off' | SandboxSettings;
  readonly agents: Readonly<Record<string, AgentSettings>>;
  readonly models: Models;
  readonly triggers: Readonly<Record<string, Trigger>>;
};

/** An API that an OpenAPI description makes into a provider. */
type DeclaredProvider = {
  /** The description's path, from the project's folder. */
  readonly openapi: string;
  /** Patterns of operations, by the effect that they have in place of their method's. */
  readonly effects?: { readonly [Effect in 'read' | 'write' | 'destroy']?: readonly string[] };
  readonly position: Position;
};

type SandboxSettings = {
  readonly hosts: readonly string[];
  /** Folders, each absolute or starting with `~/`. */
  readonly write?: readonly string[];
  readonly macos?: { readonly localPorts?: boolean; readonly trustd?: boolean };
};

export type SecretSource =
  { readonly env: string } | { readonly file: string } | { readonly command: readonly string[] };

export type AgentSettings = {
  /** The agent's own name, unless the file says otherwise. */
  readonly adapter: string;
  readonly command?: readonly string[];
  readonly env: readonly string[];
  readonly hosts: readonly string[];
  readonly state?: readonly string[];
  readonly silenceMs?: number;
};

export type Models = {
  /** A family. */
  readonly default?: string;
  readonly crossFamilyFallback: boolean;
  readonly families: Readonly<Record<string, ModelFamily>>;
};

/** Overrides what adapters declare, key by key. */
export type ModelFamily = {
  readonly match?: readonly string[];
  readonly fast?: string;
  readonly standard?: string;
  readonly reasoning?: string;
};

/** It has one of `cron`, `webhook` and `on`. `if` is an expression over `event`, and `with` and `key` are templates. */
export type Trigger = {
  readonly cron?: string;
  readonly timezone?: string;
  /** `secret` names one of the charter's secrets. */
  readonly webhook?: { readonly verify: 'github' | 'gitea' | 'gitlab'; readonly secret: string };
  /** The events of the project's runs that it follows. */
  readonly on?: readonly ('waiting' | 'failed' | 'succeeded' | 'denied' | 'overridden')[];
  readonly if?: string;
  readonly capability: string;
  readonly with: JsonObject;
  readonly overlap: 'queue' | 'skip' | 'replace' | 'allow';
  readonly key?: string;
  /** The file of the floor that states it, unless the project does. */
  readonly floor?: string;
  readonly position: Position;
};
