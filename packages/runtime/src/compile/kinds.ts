import { escapeTemplate, isTemplated, type ProgramKeys, type Step } from '@writ/doctrine';
import type { Template, Work } from '@writ/engine-api';
import { compileAgent } from '../agents/compile.ts';
import { compileGate, compileLand } from '../gates/compile.ts';
import { findOperation, findProvider } from '../providers/registry.ts';
import { bindArguments } from './arguments.ts';
import { attempt, type Compilation, report } from './context.ts';

/** A step that one worker performs. */
type Leaf = Exclude<Step, { kind: 'steps' | 'uses' }>;

/** Undefined once a problem has been reported. */
export type Rule<Kind extends Leaf['kind']> = (
  into: Compilation,
  step: Extract<Leaf, { kind: Kind }>,
) => Promise<{ readonly label: string; readonly work: Work } | undefined>;

/** What each kind of step compiles to. */
const RULES: { readonly [Kind in Leaf['kind']]: Rule<Kind> } = {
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
    if (step.provider === 'command' && isTemplated(params.argv ?? null)) {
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
  async script(_, step) {
    return { label: `script ${step.script.trim()}`, work: program(['sh', '-c', escapeTemplate(step.script)], step) };
  },
  set: async (_, { values }) => ({ label: `set ${Object.keys(values).join(', ')}`, work: { type: 'set', values } }),
  wait: async (_, { duration }) => ({ label: `wait ${duration}`, work: { type: 'wait', duration } }),
  approve: async (_, { text }) => ({ label: `approve ${text}`, work: { type: 'approve', text } }),
  gate: compileGate,
  land: compileLand,
  agent: compileAgent,
  broken: async () => undefined,
};

export function compileLeaf(into: Compilation, step: Leaf): ReturnType<Rule<Leaf['kind']>> {
  return (RULES[step.kind] as Rule<Leaf['kind']>)(into, step);
}

function program(argv: readonly Template[], step: Leaf & ProgramKeys): Work {
  const given = Object.entries({ argv, env: step.env, stdin: step.stdin, cwd: step.cwd });
  const params = Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Record<string, Template>;
  return { type: 'operation', provider: 'command', operation: 'run', params, ...repeatKeys(step) };
}

const repeatKeys = ({ idempotent, until }: Leaf) => ({ idempotent, polls: until === undefined ? undefined : true });
