import type { Capability, Step } from '../capability/model.ts';
import type { Input } from '../inputs/model.ts';
import { type Names, shapeOfTemplate } from './infer.ts';
import { once } from './once.ts';
import {
  ANY,
  either,
  FLAG,
  fieldOf,
  itemOf,
  lazyMapOf,
  listOf,
  mapOf,
  NULL,
  NUMBER,
  type Shape,
  TEXT,
} from './shape.ts';

/** What only the compiler knows of a step. */
export interface StepLookup {
  /** The output of a step that a worker performs. */
  outputOf(step: Step): Shape;
  calleeOf(step: Step): Capability | undefined;
  /** The variables that its strategy sets. */
  variablesSetBy(step: Step): readonly string[];
}

/** The shapes of the values in a capability and those that it calls. Each is worked out when it is first asked for. */
export interface Flow {
  readonly steps: readonly { readonly step: Step; readonly capability: Capability }[];
  /** What the expressions under one key of a step can read. */
  namesAt(step: Step, key: string): Names;
  outputsOf(capability: Capability): Shape;
}

type Place = { readonly capability: Capability; readonly parent?: Step | undefined; readonly isHandler?: boolean };

const INPUTS: Readonly<Record<Input['type'], Shape>> = {
  string: TEXT,
  integer: NUMBER,
  number: NUMBER,
  boolean: FLAG,
  list: listOf(ANY),
  object: mapOf({}, ANY),
};
const ERROR_FIELDS: Readonly<Record<string, Shape>> = {
  code: TEXT,
  message: TEXT,
  status: either(NUMBER, NULL),
  step: either(TEXT, NULL),
};
const ERROR: Shape = lazyMapOf([...Object.keys(ERROR_FIELDS), 'failures'], (key) => ERROR_FIELDS[key] ?? listOf(ERROR));
const RUN = mapOf({ id: TEXT, by: either(TEXT, NULL), branch: either(TEXT, NULL), startedAt: TEXT });

export function flowOf(capabilities: readonly Capability[], lookup: StepLookup): Flow {
  const places = new Map(capabilities.flatMap((capability) => [...placesFrom(capability.body, { capability })]));
  const steps = [...places].map(([step, { capability }]) => ({ step, capability }));

  const setters = Map.groupBy(
    steps.flatMap(({ step }) =>
      [...(step.kind === 'set' ? Object.keys(step.values) : []), ...lookup.variablesSetBy(step)].map((name) => ({
        name,
        step,
      })),
    ),
    ({ name }) => name,
  );
  const valueSet = ({ name, step }: { name: string; step: Step }) =>
    step.kind === 'set' ? fieldOf(ownOutput(step), name) : ANY;
  // It is open, since a capability that calls this one shares its variables.
  const vars = lazyMapOf(setters.keys(), (name) => either(...(setters.get(name) ?? []).map(valueSet)), ANY);

  const fileNames = once((capability: Capability): Names => {
    const own = steps.filter((each) => each.capability === capability);
    const byId = new Map(own.flatMap(({ step }) => (step.id ? [[step.id, step] as const] : [])));
    const outcomes = lazyMapOf(byId.keys(), (id) => outcomeOf(byId.get(id) as Step));
    const inputs = Object.entries(capability.inputs).map(([name, input]) => [name, shapeOfInput(input)]);
    return new Map(
      Object.entries({
        inputs: mapOf(Object.fromEntries(inputs)),
        steps: outcomes,
        previous: outcomes,
        vars,
        run: RUN,
      }),
    );
  }, new Map());

  function outerNames(step: Step): Names {
    const { capability, parent, isHandler } = places.get(step) as Place;
    const names = parent ? innerNames(parent) : fileNames(capability);
    return isHandler ? new Map(names).set('error', ERROR) : names;
  }

  function innerNames(step: Step): Names {
    if (step.for === undefined) return outerNames(step);
    const names = new Map(outerNames(step)).set('index', NUMBER);
    // `item` is the nearest item, unless a `for` further out has no other name for its own.
    const isTaken = ancestorsOf(step).some((each) => each.for !== undefined && (each.as ?? 'item') === 'item');
    if (!isTaken) names.set('item', itemShape(step));
    return names.set(step.as ?? 'item', itemShape(step));
  }

  function ancestorsOf(step: Step): Step[] {
    const parent = places.get(step)?.parent;
    return parent ? [parent, ...ancestorsOf(parent)] : [];
  }

  const itemShape = once((step: Step) => itemOf(shapeOfTemplate(step.for ?? [], outerNames(step))), ANY);

  /** Without its `for`. */
  const ownOutput: (step: Step) => Shape = once((step: Step) => {
    if (step.kind === 'set')
      return lazyMapOf(
        Object.keys(step.values),
        once((name: string) => shapeOfTemplate(step.values[name] ?? null, innerNames(step)), ANY),
      );
    if (step.kind === 'uses') {
      const callee = lookup.calleeOf(step);
      return callee ? outputsOf(callee) : ANY;
    }
    if (step.kind !== 'steps') return lookup.outputOf(step);
    if (step.output !== undefined) return shapeOfTemplate(step.output, innerNames(step));
    const strategy = step.strategy?.name ?? 'sequential';
    if (strategy === 'loop' || (step.for === undefined && takesFirst(step))) return either(...step.steps.map(output));
    const last = step.steps.at(-1);
    if (last && (strategy === 'sequential' || strategy === 'graph')) return output(last);
    // Any other strategy may add children, or end with an output of its own.
    return either(...step.steps.map(output), ANY);
  }, ANY);

  function output(step: Step): Shape {
    const own = mayLackOutput(step) ? either(ownOutput(step), NULL) : ownOutput(step);
    if (step.for === undefined || takesFirst(step)) return own;
    return step.if === undefined ? listOf(own) : either(listOf(own), NULL);
  }

  function outcomeOf(step: Step): Shape {
    const error = either(ERROR, NULL);
    const fields: Readonly<Record<string, () => Shape>> = {
      status: () => TEXT,
      error: () => error,
      output: () => either(output(step), ancestorsOf(step).some(mayLackOutput) ? NULL : []),
      items: () => listOf(mapOf({ item: itemShape(step), status: TEXT, output: either(ownOutput(step), NULL), error })),
    };
    return lazyMapOf(Object.keys(fields), (name) => fields[name]?.() ?? ANY);
  }

  const outputsOf = ({ body }: Capability) => (body.output === undefined ? mapOf({}) : ownOutput(body));

  function namesAt(step: Step, key: string): Names {
    if (key === 'for') return outerNames(step);
    const names = innerNames(step);
    return key === 'expect' || key === 'until' ? new Map(names).set('output', ownOutput(step)) : names;
  }

  return { steps, namesAt, outputsOf };
}

export function shapeOfInput({ type, enum: values, default: fallback }: Input): Shape {
  const shape = values && type === 'string' ? [{ kind: type, values }] : INPUTS[type];
  return fallback === null ? either(shape, NULL) : shape;
}

function* placesFrom(step: Step, place: Place): Generator<[Step, Place]> {
  yield [step, place];
  const below = { capability: place.capability, parent: step };
  for (const child of step.kind === 'steps' ? step.steps : []) yield* placesFrom(child, below);
  for (const handler of [...(step.onFailure ?? []), ...(step.finally ?? [])])
    yield* placesFrom(handler, { ...below, isHandler: true });
}

const takesFirst = ({ completion }: Step) => completion === 'first' || completion === 1;

/** It, or some of its children, may be skipped or fail while the run goes on. */
function mayLackOutput({
  if: condition,
  startWhen,
  continueOnError,
  completion = 'all',
  counts,
  strategy,
}: Step): boolean {
  const chooses = !['sequential', 'graph', 'loop'].includes(strategy?.name ?? 'sequential');
  return (
    Boolean(condition ?? startWhen) ||
    Boolean(continueOnError) ||
    completion !== 'all' ||
    counts === 'settled' ||
    chooses
  );
}
