import type { Sandbox } from '@writ/engine-api';
import type { Step } from '../drive/run.ts';

/** Where an action happens. */
export interface Place {
  readonly directory: string;
  /** Present where programs must be confined. */
  readonly sandbox?: Sandbox | undefined;
}

export async function placeOf({ run }: Step): Promise<Place> {
  return { directory: run.charter.project };
}
