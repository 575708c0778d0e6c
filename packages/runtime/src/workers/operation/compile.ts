import { escapeTemplate, isTemplated, type ProgramKeys } from '@writ/doctrine';
import type { Template, Work } from '@writ/engine-api';
import { bindArguments } from '../../compile/arguments.ts';
import { attempt, type Leaf, type Rules, report, warn } from '../../compile/context.ts';
import { RUN_PROGRAM } from '../../model/plan.ts';
import { findOperation, findProvider } from '../../registry/operations.ts';

export const OPERATION_RULES: Pick<Rules, 'provider' | 'run' | 'script'> = {
  async provider(into, step) {
    const { providers } = into.compiler;
    if (!(await attempt(into, step.at.provider, async () => findProvider(providers, step.provider)))) return undefined;
    const [first, second = first] = step.args;
    const length =
      first && second?.position.line === first.position.line
        ? second.position.column + (second.position.length ?? 0) - first.position.column
        : first?.position.length;
    const position = first ? { ...first.position, length } : step.position;
    const texts = step.args.map(({ text }) => text);
    const found = await attempt(into, position, () => findOperation(providers, step.provider, texts));
    if (!found) return undefined;
    const words = step.args.slice(found.operation.name.split(' ').length);
    const { params, problems } = bindArguments(found, { words, named: step.with, position });
    into.problems.push(...problems);
    const { commandLine } = found.operation;
    if (commandLine && isTemplated(params[commandLine.words] ?? null)) {
      report(
        into,
        position,
        'a command line with values must be a "run" step',
        'There no value can add a word or a flag.',
      );
    }
    const work = { type: 'operation', provider: step.provider, operation: found.operation.name, params } as const;
    return { label: [step.provider, ...texts].join(' '), work: { ...work, ...repeatKeys(step) } };
  },
  async run(_, step) {
    const argv = step.argv.map(({ text }) => text);
    return { label: argv.join(' '), work: program(argv, step) };
  },
  async script(into, step) {
    if (readsUnsetItem(step.script) && !Object.hasOwn(Object(step.env), 'item')) {
      const hint = 'Pass it through env, as in env: {ITEM: "${item}"}, and read "$ITEM".';
      warn(into, step.position, 'a script is never templated, so the shell finds nothing in ${item}', hint);
    }
    return { label: `script ${step.script.trim()}`, work: program(['sh', '-c', escapeTemplate(step.script)], step) };
  },
};

/** A script that has the bare word too may set the variable itself, as `for item in …` does. */
const readsUnsetItem = (script: string) => /(?<![\\$])\$\{item\}/.test(script) && !/(?<![\w${])item\b/.test(script);

function program(argv: readonly Template[], step: Leaf & ProgramKeys): Work {
  const given = Object.entries({ argv, env: step.env, stdin: step.stdin, cwd: step.cwd });
  const params = Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Record<string, Template>;
  return { ...RUN_PROGRAM, params, ...repeatKeys(step) };
}

const repeatKeys = ({ idempotent, until }: Leaf) => ({ idempotent, polls: until === undefined ? undefined : true });
