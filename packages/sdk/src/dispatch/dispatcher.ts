import type { RunSummary } from '@writ/engine-api';
import type { NewRun, RunMessage, Started } from '@writ/runtime';
import type { RunSettings } from '../api/cluster.ts';
import type { Caller, DriveOptions } from '../api/requests.ts';
import type { Project } from '../assembly/assembly.ts';

export type Requester = Caller & { readonly yes?: boolean; readonly override?: string };

/** Gets runs driven: by this process, or by a cluster's workers. */
export interface Dispatcher {
  /** Whether a run goes on after a fault in the process that asked for it. */
  readonly outlivesCaller: boolean;
  start(project: Project, run: NewRun, caller: Requester, options?: DriveOptions): Promise<Started>;
  /** Goes on with a run, and retries what failed. Undefined if it is live elsewhere. */
  resume(
    run: RunSummary,
    caller: Requester,
    asked: Pick<RunSettings, 'budget' | 'mend'>,
    options?: DriveOptions,
  ): Promise<Started | undefined>;
  /** Posts answers or a cancel, and sees to it that they are read. */
  deliver(run: RunSummary, messages: readonly RunMessage[], caller: Caller, options?: DriveOptions): Promise<Started>;
  /** For a service: goes on with a run that is interrupted or due. Undefined if there was nothing to do. */
  wake(run: RunSummary, yesBy: string | undefined): Promise<Started | 'handed over' | undefined>;
}
