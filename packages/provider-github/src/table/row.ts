import type { Transport } from '@writ/engine-api';
import * as forges from '@writ/forges';
import { action } from '../actions/names.ts';

// The rows that only GitHub has are built like the everyday ones.

export const restOperation = <Params, Output>(row: forges.Row<Params, Output, 'rest'>) =>
  forges.restOperation({ action }, row);

export const operation = <Params, Output, T extends Transport>(
  via: { transport: T; why: string },
  row: forges.Row<Params, Output, T>,
) => forges.operation({ action }, via, row);

export const ensureOperation = <Params, Value extends object>(row: forges.Ensured<Params, Value>) =>
  forges.ensureOperation({ action }, row);

export const deleting = (does: string, call: forges.Rest, url: string): forges.Removal => ({
  does,
  perform: () => forges.send(call, 'DELETE', url),
});
