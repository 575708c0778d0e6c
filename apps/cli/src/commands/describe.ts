import type { CapabilityDescription } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { effectWord } from '../render/marks.ts';
import { branches, segmentOf } from '../render/tree.ts';
import { aside, oneLine, paragraphs, section, table, truncate } from '../terminal/layout.ts';
import { bold, cyan, dim } from '../terminal/style.ts';

const ORIGINS: Record<string, string> = { capability: 'this file', project: 'the project', 'built-in': 'Writ' };

export default defineCommand({
  args: { name: { help: 'A name under capabilities/, or a path', complete: 'capability' } },
  run: async ({ args }, { writ }) => reply(await writ.describe(args), (found) => render(args.name, found)),
});

function render(asked: string, capability: CapabilityDescription): string {
  const { name, file, origin, description, prose, inputs, steps, outputs, items } = capability;
  const required = Object.entries(inputs).flatMap(([key, input]) => (input.default === undefined ? `${key}=…` : []));
  const inputRows = Object.entries(inputs).map(([key, input]) => [
    cyan(key),
    dim(input.enum?.join('|') ?? input.type),
    oneLine(input.description ?? ''),
    aside(
      input.default === undefined ? 'required' : `default ${JSON.stringify(input.default)}`,
      input.pattern && `matches ${input.pattern}`,
    ),
  ]);
  const stepRows = branches(steps).map(({ node, lead }) => [
    lead + dim(segmentOf(node)),
    truncate(oneLine(node.label), 64),
    dim(node.transport ?? ''),
    node.effect && effectWord(node.effect),
  ]);
  return paragraphs(
    `${bold(name)}  ${aside(file, origin !== 'project' && origin)}`,
    description && !oneLine(prose ?? '').includes(oneLine(description)) && description.trim(),
    prose?.trim(),
    section('Usage', [`writ run ${shellWord(asked)}`, ...required].join(' ')),
    section('Inputs', table(inputRows)),
    section('Steps', table(stepRows)),
    section(
      'Uses',
      table(
        items.map((item) => [
          dim(item.kind),
          cyan(item.name),
          `from ${ORIGINS[item.origin] ?? `the pack ${item.origin}`}`,
        ]),
      ),
    ),
    section('Outputs', outputs.map(cyan).join(', ')),
  );
}
