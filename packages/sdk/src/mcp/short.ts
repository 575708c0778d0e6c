import type { Json, JsonObject } from '@writ/kernel';
import type { LogPage, PlanView, RunView, StepView } from '@writ/runtime';
import type { CapabilityDescription, OperationDescription, SearchResults } from '../api/replies.ts';

// The `data` of a reply's text, which a model reads. The structured content beside it has every field.

const MOST_STEPS = 50;
const LONGEST_LABEL = 100;

/** Without the fields that say nothing. */
export function pruned(fields: object): JsonObject {
  const isEmpty = (value: unknown) => value == null || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

/** Each step that did something is a line. A run with no outputs of its own shows its last step's. */
export function shortRun(view: RunView, from = '0'): JsonObject {
  const { steps, outputs, cursor, actor, by, startedAt, endedAt, inputs, strategy, execution, error, ...rest } = view;
  const parents = new Set(steps.filter((step, index) => (steps[index + 1]?.depth ?? 0) > step.depth));
  const didWork = (step: StepView) =>
    !parents.has(step) &&
    (step.status === 'succeeded' ? !step.label.startsWith('set ') : !['skipped', 'pending'].includes(step.status));
  const worked = steps.filter(didWork);
  const next = worked[MOST_STEPS];
  const hasSucceeded = view.status === 'succeeded';
  const isBare = outputs === null || JSON.stringify(outputs) === '{}';
  const last =
    hasSucceeded && isBare ? steps.findLast((step) => step.status === 'succeeded' && !parents.has(step)) : undefined;
  const lastOutput = last?.outputRef ? `${last.outputRef.bytes} bytes: read it with output` : last?.output;
  return {
    ...pruned({
      ...rest,
      // An approved plan has an answer for each write.
      answers: undefined,
      waiting: rest.waiting.map(({ digest, write, ...wait }) => wait),
      ahead: rest.ahead?.writes.map(({ action, resource }) => [action, resource].filter(Boolean).join(' on ')),
      steps: worked.slice(0, MOST_STEPS).map((step) => stepLine(step, error?.message)),
      cursor: next ? String(Number(from) + steps.indexOf(next)) : cursor,
    }),
    ...(hasSucceeded && (isBare && lastOutput != null ? { lastOutput } : { outputs })),
  };
}

function stepLine({ path, label, status, error }: StepView, told: string | undefined): string {
  const name = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL).toWellFormed()}…` : label;
  const reason = error && error.message !== told ? `: ${error.message}` : '';
  return `${path}: ${name}${status === 'succeeded' ? '' : ` (${status}${reason})`}`;
}

export function shortPlan({ steps, inputs, execution, error, ...rest }: PlanView): JsonObject {
  const matter = steps.filter(({ state, strategy }) =>
    strategy === null ? state !== 'skipped' && state !== 'computed' : state === 'later',
  );
  return pruned({
    ...rest,
    steps: matter.map(({ id, depth, strategy, needs, operation, transport, ...step }) =>
      step.state === 'read' ? `${step.path}: ${step.label} (read)` : pruned(step),
    ),
  });
}

export function shortLog({ lines, ...rest }: LogPage): JsonObject {
  const byStep = Map.groupBy(lines, ({ step }) => step);
  const logs = [...byStep].map(([step, each]) => [step, each.map(({ text }) => text).join('')]);
  return { ...pruned(rest), logs: Object.fromEntries(logs) };
}

/** One line for each, best first. */
export function shortList({ ranked, operations = [], capabilities = [], ...rest }: Partial<SearchResults>): JsonObject {
  const lines = new Map([
    ...capabilities.map(({ name, description }) => [name, `capability ${name}: ${description ?? ''}`] as const),
    ...operations.map(({ name, usage, effect, summary, alsoIn }) => {
      const others = alsoIn ? `. Also in ${alsoIn.join(', ')}` : '';
      return [name, `${usage} (${effect}): ${summary}${others}`] as const;
    }),
  ]);
  return { found: (ranked ?? [...lines.keys()]).map((name) => lines.get(name) ?? name), ...pruned(rest) };
}

export function shortDescription(data: OperationDescription | CapabilityDescription | SearchResults): JsonObject {
  if ('operations' in data) return shortList(data);
  if ('usage' in data) {
    const { usage, summary, effect, params, output } = data;
    return pruned({ usage, summary, effect, params: params.properties, output: outline(output) });
  }
  const { name, description, prose, inputs, outputs, steps } = data;
  const labels = steps.map(({ label }) => label).filter((label) => !label.startsWith('set '));
  return pruned({ name, about: prose ?? description, inputs, outputs, steps: labels });
}

/** A JSON Schema as the names of its fields: `[{number, labels: [{name}], …}]`. The dots say that there may be more. */
function outline(schema: Json | undefined): string {
  const { properties, items, anyOf, additionalProperties } = Object(schema);
  if (anyOf) return anyOf.map(outline).find(Boolean) ?? '';
  if (items) return `[${outline(items)}]`;
  if (!properties) return '';
  const field = ([name, each]: [string, Json]) => [name, outline(each)].filter(Boolean).join(': ');
  return `{${[...Object.entries<Json>(properties).map(field), ...(additionalProperties ? ['…'] : [])].join(', ')}}`;
}
