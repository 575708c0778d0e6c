import type { Envelope, Writ } from '@writ/sdk';
import type { Schema } from './keys.ts';
import { code, page, prose, table } from './markdown.ts';

const HEADER = ['Operation', 'Does', 'Optional', 'Effect', 'Transport', 'Recovery'];

export async function operationsPage(writ: Writ): Promise<string> {
  const sections = dataOf(await writ.providers()).providers.map(async ({ name, summary }) => {
    const { operations } = dataOf(await writ.operations({ provider: name }));
    const rows = await Promise.all(operations.map((operation) => rowOf(writ, operation.name)));
    return `## ${name}\n\n${prose(summary)}.\n\n${table(HEADER, rows)}`;
  });
  return page(
    'Operations',
    `These are the written operations. [GitHub](../providers/github.md) and [Gitea](../providers/gitea.md) also have one for each of their other routes.
\`writ PROVIDER OPERATION --help\` describes each parameter and the output. [Policy](../policy.md) explains effects, and
[Recovery](../recovery.md#writes) the last column. A parameter can make an effect graver, as \`force=true\` does for a push.`,
    ...(await Promise.all(sections)),
  );
}

async function rowOf(writ: Writ, name: string): Promise<string[]> {
  const { usage, summary, params, positionals, effect, transport, recovery } = dataOf(await writ.operation({ name }));
  const { properties = {}, required = [] } = params as Schema;
  const optional = Object.keys(properties).filter((key) => !required.includes(key) && !positionals.includes(key));
  const words = usage.slice(usage.indexOf(' ') + 1);
  return [code(words), prose(summary), optional.map(code).join(' '), effect, transport, recovery ?? ''];
}

function dataOf<Data>(envelope: Envelope<Data>): Data {
  if (!envelope.ok) throw new Error(envelope.error.message);
  return envelope.data;
}
