import { type ErrorData, failure, WritError } from '@writ/sdk';
import { readTarget } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';
import { reply, success } from '../frame/reply.ts';
import { renderError, renderWarning } from '../render/error.ts';
import { count } from '../terminal/layout.ts';
import { green } from '../terminal/style.ts';

export default defineCommand({
  args: {
    files: {
      label: 'FILE',
      help: 'Names, paths, or - for standard input. Default: every capability of the project',
      optional: true,
      many: true,
      complete: 'capability',
    },
  },
  async run({ args }, { writ, out, err }) {
    let names = args.files;
    if (names.length === 0) {
      const listed = await writ.list();
      if (!listed.ok) return reply(listed);
      names = listed.data.capabilities.filter(({ origin }) => origin !== 'built-in').map(({ name }) => name);
    }
    if (names.length === 0) {
      throw new WritError('invalid', 'there is no capability to check', { hint: 'For a first one: writ init' });
    }

    const results: { name: string; envelope: Awaited<ReturnType<typeof writ.validate>> }[] = [];
    for (const name of names) results.push({ name, envelope: await writ.validate(await readTarget(name)) });

    const errors = results.flatMap(({ envelope }) => envelope.error ?? []);
    const data = { capabilities: results.flatMap(({ envelope }) => envelope.data ?? []) };
    const combined = errors.length > 0 ? { ...failure(invalidAmong(errors, names.length)), data } : success(data);
    return {
      envelope: (args.files.length === 1 && results[0]?.envelope) || combined,
      show() {
        // A warning about a file that several of them share comes with each.
        const warnings = results.flatMap(({ envelope }) => envelope.data?.warnings ?? []);
        for (const text of new Set(warnings.map(renderWarning))) err.print(text);
        for (const { name, envelope } of results) {
          if (envelope.ok) out.print(`${green('✓')} ${name === '-' ? 'stdin' : name} is valid`);
          else err.print(renderError(envelope.error));
        }
      },
    };
  },
});

function invalidAmong(errors: readonly ErrorData[], total: number): WritError {
  const failures = errors.flatMap((error) => error.failures ?? error);
  return new WritError(
    'invalid',
    `${errors.length} of ${count(total, 'capability', 'capabilities')} failed the check`,
    { failures },
  );
}
