import { didYouMean, type ErrorData, type JsonObject } from '@writ/kernel';
import * as z from 'zod';
import type { CommandTables } from '../policy/commands.ts';
import { toPolicy } from '../policy/schema.ts';
import { readYaml, readYamlBy, type YamlResult } from '../yaml/read.ts';
import type { CharterText, FloorText, Mention, PackEntry, PackPin, PackText, Settings } from './model.ts';
import { floorSchema, packSchema, projectSchema } from './schema.ts';

type Written = z.output<ReturnType<typeof projectSchema>>;
type Locate = YamlResult<unknown>['positionOf'];
/** `value` is absent if the file does not fit its schema. It may be present beside problems. */
type Parsed<T> = { readonly value?: T; readonly problems: readonly ErrorData[] };

/** What holds in a project that has no `writ.yaml`. */
export const EMPTY_CHARTER: CharterText = toCharter({}, () => ({ file: '', line: 1, column: 1 }));

/** Made on first use and kept: a server reads the charter for each call, and making them is most of that work. */
const schemas: {
  pack?: ReturnType<typeof packSchema>;
  floor?: ReturnType<typeof floorSchema>;
} = {};

/** Reads a project's `writ.yaml`. */
export function parseCharter(content: string | Uint8Array, file: string): Parsed<CharterText> {
  const { value, problems, positionOf } = readYamlBy(content, file, (tree) =>
    projectSchema((key) => tree.kind === 'mapping' && tree.entries.has(key)),
  );
  if (!value) return { problems };
  return { value: toCharter(value, positionOf), problems: [...problems, ...unknownSecrets(value, positionOf)] };
}

/** Reads a pack's own file, which may state gates, policy and command tables. */
export function parsePack(content: string | Uint8Array, file: string): Parsed<PackText> {
  schemas.pack ??= packSchema();
  const { value, problems, positionOf } = readYaml(content, { file, schema: schemas.pack });
  return value ? { value: toPack(value, positionOf), problems } : { problems };
}

/** Reads a floor: a policy file that a project cannot weaken. */
export function parseFloor(content: string | Uint8Array, file: string): Parsed<FloorText> {
  schemas.floor ??= floorSchema();
  const { value, problems, positionOf } = readYaml(content, { file, schema: schemas.floor });
  return value ? { value: toCharter(value, positionOf), problems } : { problems };
}

/** The JSON Schema of `writ.yaml`, for editors. */
export function charterSchema(): JsonObject {
  return z.toJSONSchema(projectSchema().meta({ title: 'writ.yaml' }), { io: 'input' }) as JsonObject;
}

function toPack(
  { gates = {}, policy, commands }: Pick<Written, 'gates' | 'policy' | 'commands'>,
  locate: Locate,
): PackText {
  const stated = toPolicy(policy, (index) => locate(['policy', 'rules', index]));
  return { gates, policy: { ...stated, ...(commands && { commands: commands as CommandTables }) } };
}

function toCharter(written: Written, locate: Locate): CharterText {
  const mentions = (names: readonly string[] | undefined, ...path: string[]): Mention[] =>
    (names ?? []).map((name, index) => ({ name, position: locate([...path, index]) }));
  const { retention, ...lanes } = written.lanes ?? {};
  const settings = {
    ...(written.edition && { edition: written.edition }),
    ...(written.groups && { groups: written.groups }),
    ...(written.access && { access: written.access }),
    plugins: mentions(written.plugins, 'plugins'),
    ...(written.providers && {
      providers: mapValues(written.providers, (each, name) => ({ ...each, position: locate(['providers', name]) })),
    }),
    secrets: written.secrets ?? {},
    env: written.env ?? [],
    lanes: { ...lanes, ...(retention !== undefined && { retentionMs: retention }) },
    sandbox: written.sandbox ?? 'required',
    agents: mapValues(written.agents, ({ silence, ...agent }, name) => ({
      adapter: name,
      ...agent,
      ...(silence !== undefined && { silenceMs: silence }),
    })),
    models: written.models ?? { crossFamilyFallback: false, families: {} },
    triggers: mapValues(written.triggers, (trigger, name) => ({
      overlap: trigger.on ? 'allow' : 'queue',
      ...trigger,
      position: locate(['triggers', name]),
    })),
  } as Settings;
  return {
    ...settings,
    ...toPack(written, locate),
    packs: (written.packs ?? []).map((entry, index): PackEntry => {
      const position = locate(['packs', index]);
      return typeof entry === 'string'
        ? { name: entry, position }
        : { name: entry.git, position, pin: entry as PackPin };
    }),
    activate: mapValues(written.activate, (names, kind) => mentions(names, 'activate', kind)),
  };
}

function unknownSecrets({ triggers = {}, secrets = {} }: Written, locate: Locate): ErrorData[] {
  return Object.entries(triggers).flatMap(([name, { webhook }]) => {
    if (!webhook || Object.hasOwn(secrets, webhook.secret)) return [];
    // The value is left out, since it may be the secret itself.
    const { excerpt: _excerpt, ...position } = locate(['triggers', name, 'webhook', 'secret']);
    const hint =
      didYouMean(webhook.secret, Object.keys(secrets)) ?? 'Declare it under `secrets`, and give its name here.';
    return [{ code: 'invalid', message: `the trigger ${name} names no secret of this charter`, hint, position }];
  });
}

function mapValues<A, B>(record: Readonly<Record<string, A>> | undefined, change: (value: A, key: string) => B) {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, change(value, key)]));
}
