import type { Gate, Guidance, Settings } from '@writ/doctrine';
import type { ErrorData } from '@writ/kernel';
import type { Policy } from './policy/model.ts';

/** All that one project adopts. It is plain JSON, so that a run can pin it. */
export type Charter = Settings & {
  /** The project's folder, with its symbolic links resolved. */
  readonly project: string;
  /** Its `writ.yaml`, if it has one. */
  readonly file: string | null;
  readonly policy: Policy;
  readonly gates: Adopted<Gate>;
  readonly personas: Adopted<Guidance>;
  readonly skills: Adopted<Guidance>;
  readonly capabilities: Readonly<Record<string, LocatedCapability>>;
  /** The folders of the packs that are pinned to a commit or come with a floor. No edit of the project changes them. */
  readonly fixedPacks?: readonly string[];
  /** Present if some personas or skills cannot be read. Each fails only what uses it. */
  readonly broken?: readonly BrokenItem[];
};

export type BrokenItem = {
  readonly kind: 'personas' | 'skills';
  readonly name: string;
  /** What a step that uses it fails with. */
  readonly error: ErrorData;
};

export type Adopted<Item> = Readonly<Record<string, Source & Item>>;

export type Source = {
  /** `built-in`, a pack's name, or `project`. */
  readonly origin: string;
  readonly file: string;
};

/** Found, and not yet read. Look one up with `findCapability`. */
export type LocatedCapability = Source & {
  /** Only a built-in one has it, since it has no file to read. */
  readonly text?: string;
  /** Other files in the same folder that claim its name. */
  readonly rivals?: readonly string[];
};

/** A pack held in memory: the text of each file by its path, such as `capabilities/hello.md`. */
export type Pack = {
  readonly files: Readonly<Record<string, string>>;
  /** In place of a `pack.yaml`, which every command would have to parse. */
  readonly gates?: Readonly<Record<string, Gate>>;
};
