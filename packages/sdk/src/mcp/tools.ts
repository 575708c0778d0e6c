import * as z from 'zod';
import { REQUESTS } from '../api/requests.ts';
import { withTarget } from '../api/target.ts';
import { overWire } from '../api/wire.ts';
import { selector } from '../runs/select.ts';
import { describe, search } from './catalogue.ts';
import { attend, watch } from './follow.ts';
import { asBounded, asLog, asPage, asRun, shortened } from './forms.ts';
import { outputPage } from './output.ts';
import { shortDescription, shortList, shortPlan } from './short.ts';
import { tool, type WritTool } from './tool.ts';

const LOOKS = { access: 'read', form: asBounded, annotations: { readOnlyHint: true, openWorldHint: false } } as const;
const ACTS = { access: 'run', form: asRun, annotations: { readOnlyHint: false, destructiveHint: true } } as const;

const run = z.string();
const wait = z.number().min(0).max(600).optional();
const select = z.string().optional();
const target = overWire(REQUESTS.validate).omit({ file: true });
const request = overWire(REQUESTS.plan).omit({
  file: true,
  override: true,
  inputsText: true,
  repo: true,
  ref: true,
  trial: true,
});

/** None of them approves, resolves or raises a budget, and none takes `actor`, `by` or `yes`. */
export const TOOLS: Readonly<Record<string, WritTool>> = {
  search: tool({
    ...LOOKS,
    description: 'Find operations and capabilities, in plain words. With none, lists the providers.',
    form: shortened(shortList),
    input: z.strictObject({ query: z.string().optional(), provider: z.string().optional() }),
    reply: (input, { writ }) => search(writ, input),
  }),
  describe: tool({
    ...LOOKS,
    description: 'The inputs and steps of a capability, or the parameters and output of an operation.',
    input: REQUESTS.describe,
    reply: ({ name }, context) => describe(context, name),
    form: shortened(shortDescription),
  }),
  validate: tool({
    ...LOOKS,
    description: 'Check a capability. error.failures has every problem, with its line and likely fix.',
    input: target.pick({ capability: true, text: true }),
    reply: (input, { writ, caller }) => writ.validate(withTarget({ ...input, ...caller }, ['capability', 'text'])),
  }),
  plan: tool({
    access: 'run',
    annotations: { readOnlyHint: true },
    form: shortened(shortPlan),
    description: "What run would do: performs only the reads, and shows each write with its diff and policy's verdict.",
    input: request,
    reply: (input, { writ, caller, signal }) => writ.plan(withTarget({ ...input, ...caller }), { signal }),
  }),
  run: tool({
    ...ACTS,
    description:
      'Run a capability or text (with inputs), or one operation (with args, with). After wait seconds (default 30) ' +
      'it replies with the id, and the run goes on. If it waits for approval, ask a person: do not run it again. ' +
      'select keeps part of the output, in CEL: output.map(x, x.title).',
    input: request.extend({ wait, select }),
    reply({ wait, select, ...input }, context) {
      // A faulty expression is refused before anything is done.
      if (select !== undefined) selector(select);
      return attend(context, wait, (options) => context.writ.run(withTarget({ ...input, ...context.caller }), options));
    },
  }),
  show: tool({
    ...LOOKS,
    description:
      'The status, steps and outputs of a run. With wait, first waits up to that many seconds for it to end.',
    input: REQUESTS.show.extend({ wait, select }),
    form: asRun,
    reply({ wait = 0, select, ...input }, context) {
      if (select !== undefined) selector(select);
      return watch(context, input, wait);
    },
  }),
  output: tool({
    ...LOOKS,
    description: "A page of a step's whole output or host envelope, or with no step the run's outputs, as JSON text.",
    input: z.strictObject({ run, step: z.string().optional(), offset: z.int().min(0).optional(), select }),
    form: asPage,
    reply: (input, { writ }) => outputPage(writ, input),
  }),
  eval: tool({
    ...LOOKS,
    description: "An expression's value in a run, such as steps.list.output.map(x, x.title).",
    input: REQUESTS.eval.extend({ run, expression: z.string() }),
    reply: (input, { writ }) => writ.eval(input),
  }),
  diff: tool({
    ...LOOKS,
    description: "A run's result, or one lane's work, as a patch.",
    input: REQUESTS.diff.extend({ run }),
    reply: (input, { writ }) => writ.diff(input),
  }),
  logs: tool({
    ...LOOKS,
    description: 'A page of what a run printed. Pass cursor back for the next.',
    form: asLog,
    input: REQUESTS.logs.extend({ run }),
    reply: (input, { writ }) => writ.logs(input),
  }),
  respond: tool({
    ...ACTS,
    description:
      'Answer a step that waits for the host. Do what its waiting[].envelope asks, then give text, data or both. ' +
      'Writ checks the schema and runs the gates, and may ask again.',
    input: REQUESTS.respond.omit({ digest: true }).extend({ run }),
    reply: (input, context) =>
      attend(context, undefined, (options) => context.writ.respond({ ...input, ...context.caller }, options)),
  }),
  resume: tool({
    ...ACTS,
    description:
      'Go on with an interrupted run, or retry a failed one. Platform writes that were made are not repeated.',
    input: REQUESTS.resume.omit({ yes: true, budget: true, override: true }).extend({ run }),
    reply: (input, context) =>
      attend(context, undefined, (options) => context.writ.resume({ ...input, ...context.caller }, options)),
  }),
  continue: tool({
    ...ACTS,
    description: "Give an ended run's agent one more task.",
    input: REQUESTS.continue.omit({ yes: true }).extend({ run }),
    reply: (input, context) =>
      attend(context, undefined, (options) => context.writ.continue({ ...input, ...context.caller }, options)),
  }),
  undo: tool({
    ...ACTS,
    description: 'Reverse the writes of your ended run. dryRun only looks.',
    input: z.strictObject({ run, dryRun: z.boolean().optional() }),
    reply: ({ dryRun, ...input }, context) => {
      const request = { ...input, ...context.caller };
      if (dryRun) return context.writ.planUndo(request);
      return attend(context, undefined, (options) => context.writ.undo(request, options));
    },
  }),
  contract: tool({
    ...LOOKS,
    description: 'What Writ would contribute to your work, and with which model. A plan, not an observation.',
    input: REQUESTS.resolveExecution,
    form: asPage,
    reply: (input, { writ, caller }) => writ.resolveExecution({ ...input, ...caller }),
  }),
  cancel: tool({
    ...ACTS,
    description: 'Stop a run for good. What it has written stays.',
    input: z.strictObject({ run }),
    reply: (input, { writ, caller }) => writ.cancel({ ...input, ...caller }),
  }),
};
