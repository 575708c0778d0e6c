import { capabilitySchema, charterSchema, parseCapability } from '@writ/doctrine';
import { isObject } from '@writ/kernel';
import { findOperation, headingOf, outline } from '@writ/runtime';
import { answer } from '../api/envelope.ts';
import type { CapabilityListing } from '../api/replies.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly, Project } from '../assembly/assembly.ts';
import { DESCRIPTIONS } from '../pack/generated/pack.ts';
import { originsOf } from './origins.ts';
import { deadResources } from './resources.ts';
import { refuseMisspelledRules } from './rules.ts';
import { compileTarget, locate } from './sources.ts';

export function capabilityCalls({
  cwd,
  project,
  served,
}: Assembly): Pick<Writ, 'list' | 'describe' | 'validate' | 'schema' | 'types'> {
  return {
    list: () =>
      answer(async () => {
        const current = await project();
        const { capabilities } = current.charter;
        const rank = (name: string) => Number(capabilities[name]?.origin === 'built-in');
        const names = Object.keys(capabilities)
          .sort()
          .sort((a, b) => rank(a) - rank(b));
        return { capabilities: await Promise.all(names.map((name) => listing(current, cwd, name))) };
      }),

    describe: ({ name, actor }) =>
      answer(async () => {
        const current = await project();
        const { providers } = current.parts;
        const { file, origin } = locate({ charter: current.charter, cwd, actor, served }, name);
        const { plan, capability } = await compileTarget(current, { cwd, actor, served }, { capability: name });
        const steps = [...outline(plan, undefined)].map(async (row) => {
          const { path, label, depth, operation: words } = headingOf(row, providers);
          const [provider = '', ...rest] = words?.split(' ') ?? [];
          const { operation } = words ? await findOperation(providers, provider, rest) : {};
          return {
            path,
            label,
            depth,
            operation: words,
            transport: operation?.transport ?? null,
            effect: operation?.effect ?? null,
          };
        });
        return {
          name: origin === 'file' ? plan.capability : name,
          description: capability?.description ?? null,
          file,
          origin,
          prose: capability?.prose ?? null,
          inputs: plan.inputs,
          outputs: isObject(plan.root.output) ? Object.keys(plan.root.output) : [],
          steps: await Promise.all(steps),
          items: capability ? originsOf(current.charter, capability) : [],
        };
      }),

    validate: (request) =>
      answer(async () => {
        const current = await project();
        await refuseMisspelledRules(current);
        const { plan, warnings } = await compileTarget(current, { cwd, actor: request.actor, served }, request);
        const broken = (current.charter.broken ?? []).map(({ error }) => ({ ...error, code: 'warning' }));
        return { capability: plan.capability, warnings: [...warnings, ...broken, ...(await deadResources(current))] };
      }),

    schema: (request) =>
      answer(async () => {
        if (request?.of === 'charter') return charterSchema();
        const { editorSchema } = await import('../authoring/editor-schema.ts');
        // An editor is of most use while the project is broken, so then it gets the keys alone.
        return project()
          .then(({ parts }) => editorSchema([...parts.providers.values()]))
          .catch(capabilitySchema);
      }),

    types: () =>
      answer(async () => {
        const [current, { declarationsOf }] = await Promise.all([project(), import('../authoring/declarations.ts')]);
        const compile = (capability: string) => compileTarget(current, { cwd }, { capability });
        return { declarations: await declarationsOf(current, compile) };
      }),
  };
}

/** A broken file is listed too, so that it can be found and mended. */
async function listing(project: Project, cwd: string, name: string): Promise<CapabilityListing> {
  const { file = '', origin = '' } = project.charter.capabilities[name] ?? {};
  // The built-in ones are checked when Writ is built. All that a project can take from them is their gate.
  if (origin === 'built-in' && project.charter.gates.tests) {
    return { name, description: DESCRIPTIONS[name] ?? null, file, origin, valid: true };
  }
  try {
    const source = locate({ charter: project.charter, cwd }, name);
    const compiled = await compileTarget(project, { cwd }, { capability: name }).catch(() => undefined);
    const { capability } = compiled ?? parseCapability(source.content, source);
    return {
      name,
      description: capability?.description ?? null,
      file: source.file,
      origin,
      valid: compiled !== undefined,
    };
  } catch {
    return { name, description: null, file, origin, valid: false };
  }
}
