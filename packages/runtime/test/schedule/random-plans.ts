import fc from 'fast-check';
import { compile } from '../../src/session/compile.ts';
import { strategyTable } from '../../src/strategies/table.ts';

export const strategies = strategyTable([]);

const sometimes = (keys) => fc.oneof({ weight: 3, arbitrary: fc.constant({}) }, { weight: 1, arbitrary: keys });
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));

const leaf = fc.constantFrom({ set: { n: 1 } }, { set: { flag: true } }, { wait: '1s' }, { approve: 'Go?' });

const common = [
  sometimes(fc.constantFrom({ if: 'false' }, { if: 'has(vars.flag)' }, { expect: 'false' })),
  sometimes(fc.constant({ continueOnError: true })),
  sometimes(fc.constantFrom({ retry: { attempts: 2 } }, { retry: { attempts: 2, delay: '1s' } })),
  sometimes(fc.constantFrom({ for: [] }, { for: [1, 2] }, { for: [1, 2, 3], concurrency: 2 })),
];

const STEERING = [
  { name: 'loop', until: 'has(vars.flag)', max: 2 },
  { name: 'choreography', repeat: true, max: 2 },
];

const ordering = fc.constantFrom(
  { startWhen: 'vars.flag' },
  { startWhen: 'vars.flag', dispatch: 'hybrid' },
  { needs: true },
  { needs: true, join: 'any' },
);

/** A compound that is `depth` levels deep along at least one path. */
function compound(depth) {
  const child = (inner) => merged(inner, ...common, sometimes(ordering));
  const deep = child(depth > 1 ? compound(depth - 1) : leaf);
  const others = fc.array(child(depth > 1 ? fc.oneof(leaf, compound(1)) : leaf), { maxLength: 2 });
  return merged(
    fc.tuple(others, deep).map(([rest, one]) => ({ steps: [...rest, one] })),
    fc.oneof(
      merged(
        fc.record({ strategy: fc.constantFrom('sequential', 'graph', 'choreography') }),
        sometimes(
          fc.constantFrom(
            { completion: 'first' },
            { completion: 2 },
            { counts: 'settled' },
            { failFast: true },
            { failFast: false },
          ),
        ),
      ),
      fc.record({ strategy: fc.constantFrom(...STEERING) }),
    ),
    sometimes(fc.record({ onFailure: fc.tuple(leaf) })),
    sometimes(fc.record({ finally: fc.tuple(leaf) })),
    sometimes(fc.constant({ timeout: '1m' })),
  );
}

/** Names the steps, points each need at the sibling before, and drops what the strategy has no use for. */
function finish({ steps, ...keys }, name) {
  if (!steps) return keys;
  const children = steps.map(({ needs, join, startWhen, dispatch, ...child }, index) => ({
    ...finish(child, `${name}_${index}`),
    id: `${name}_${index}`,
    ...(needs && index > 0 && { needs: [`${name}_${index - 1}`], join }),
    ...(keys.strategy.name === undefined && { startWhen, dispatch }),
  }));
  const size = keys.for?.length ?? children.length;
  const wanted = keys.completion === 'first' ? 1 : keys.completion;
  return { ...keys, completion: wanted > size ? undefined : keys.completion, steps: children };
}

/** The text of a capability four levels deep. */
export const capabilities = compound(4).map((root) => JSON.stringify({ ...finish(root, 's'), timeout: undefined }));

export async function planOf(text) {
  const compiler = {
    providers: new Map(),
    strategies,
    agents: new Map(),
    charter: { gates: {}, lanes: {}, policy: {} },
  };
  return (await compile(compiler, { content: text, file: 'random.yaml' })).plan;
}
