import type { BranchView, Json, RunView } from '@writ/sdk';
import { use, useMemo, useState } from 'react';
import { address } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useCall } from '../api/use-call.ts';
import { Answers } from '../approvals/answers.tsx';
import { When } from '../parts/format.tsx';
import { Link, runHref } from '../parts/navigation.tsx';
import { Problem } from '../parts/notice.tsx';
import { Facts, Params, Part, Value, visible } from '../parts/text.tsx';
import type { StepChoice } from './graph.tsx';
import { Items, itemsOf, tallyOf } from './items.tsx';
import { Decisions } from './step.tsx';
import { UndoLists } from './undo.tsx';

const MOST = { fanOuts: 5, branches: 20 };

export function RunDetails({ run, choose }: StepChoice) {
  const { repo, workload, reported, branches, steps } = run;
  const from = Object.entries({
    repository: repo?.url,
    commit: repo?.commit,
    workload,
    'reported job': reported?.job,
    'reported actor': reported?.actor,
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const fanOuts = useMemo(
    () =>
      [...steps.entries()]
        .filter(([, { strategy, path, startedAt }]) => strategy === 'for' && startedAt && !path.includes('['))
        .slice(0, MOST.fanOuts)
        .map(([index, { path }]) => ({ path, items: itemsOf(steps, index) })),
    [steps],
  );
  return (
    <section className="card stack details" aria-label="Run">
      <h2>This run</h2>
      {run.continues && (
        <Link className="link" href={runHref(run.continues)}>
          It continues run {run.continues}
        </Link>
      )}
      {run.follows && (
        <Link className="link" href={runHref(run.follows)}>
          An event of run {run.follows} started it
        </Link>
      )}
      {run.prunedAt && (
        <p className="quiet">
          Its large values and logs were pruned <When at={run.prunedAt} />.
        </p>
      )}
      {branches && (
        <Part title="Its work">
          <div className="stack">
            {branches.slice(0, MOST.branches).map((each) => (
              <Branch key={`${each.repo} ${each.branch}`} {...each} />
            ))}
            {branches.length > MOST.branches && (
              <p className="quiet small">and {branches.length - MOST.branches} more</p>
            )}
          </div>
        </Part>
      )}
      {from.length > 0 && (
        <Part title="Started from">
          <Params of={Object.fromEntries(from)} />
        </Part>
      )}
      {fanOuts.map(({ path, items }) => (
        <Part key={path} title={`Step ${path}: ${tallyOf(items)}`}>
          <Items of={items} choose={choose} />
        </Part>
      ))}
      {Object.keys(run.inputs).length > 0 && (
        <Part title="Inputs">
          <Params of={run.inputs} />
        </Part>
      )}
      {run.answers && (
        <Part title="Answers">
          <Answers of={run.answers} withSteps />
        </Part>
      )}
      {run.overrides && (
        <Part title="Overrides">
          <p>{visible(run.overrides.map(({ by, reason }) => `${by}: ${reason}`).join('\n'))}</p>
        </Part>
      )}
      <UndoLists of={run} />
      {run.outputs !== null && JSON.stringify(run.outputs) !== '{}' && (
        <Part title="Outputs">
          <Value label="Outputs" value={run.outputs} />
        </Part>
      )}
      <Decisions of={run.decisions} />
      {use(MeContext).may.run && <Evaluate run={run} />}
      <p className="quiet small">Choose a step to see its parameters, verdict, output and log.</p>
    </section>
  );
}

function Branch({ surface, lane, repo, branch, commit, take, problem }: BranchView) {
  const role = { primary: 'result', lane: `lane ${lane}`, coord: 'coord' }[surface];
  return (
    <Facts
      of={{
        [role]: <code className="action">{branch}</code>,
        repository: repo,
        commit: commit && <code>{commit.slice(0, 12)}</code>,
        'to get it': <code>{take}</code>,
        problem,
      }}
    />
  );
}

function Evaluate({ run }: { run: RunView }) {
  const { send, error, isSending } = useCall<{ value: Json }>(address(['runs', run.id, 'eval']));
  const [expression, setExpression] = useState('');
  const [result, setResult] = useState<{ value: Json } | null>();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        send({ expression }, ({ data }) => setResult(data));
      }}
    >
      <div className="row">
        <input
          className="grow"
          aria-label="Expression"
          placeholder="steps.ID.output"
          spellCheck={false}
          required
          value={expression}
          onChange={({ target }) => setExpression(target.value)}
        />
        <button type="submit" disabled={isSending}>
          Evaluate
        </button>
      </div>
      <Problem error={error} />
      {result && <Value label="Value" value={JSON.stringify(result.value, null, 2)} />}
    </form>
  );
}
