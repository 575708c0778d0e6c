import type { RunView } from '@writ/sdk';

/** The choices of a `select` among a run's steps: each is shown by its name, and gives its path. */
export function StepOptions({ steps }: Pick<RunView, 'steps'>) {
  return steps.map(({ path, stepName }) => (
    <option key={path} value={path}>
      {stepName ?? path}
    </option>
  ));
}
