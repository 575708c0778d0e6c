import type { Classified } from '@writ/engine-api';
import { type Facts, namedAction } from '@writ/forges';

/** A group may lie in other groups. */
export const names = { owner: /^\w[\w.-]*(\/\w[\w.-]*)*$/, repo: /^\w[\w.-]*(\/(?!\.\.?(\/|$))[\w.][\w.-]*)+$/ };

/** Actions that are one use of a wider one. A rule on the wider one covers them, but not the reverse. */
const NARROWER: Readonly<Record<string, readonly string[]>> = {
  'issue close': ['issue edit'],
  'issue label': ['issue edit'],
  'issue unlabel': ['issue edit'],
  'pr close': ['pr edit'],
  'pr comment': ['issue comment'],
};

export const action = (name: string, facts: Facts): Classified => namedAction(name, facts, NARROWER[name]);
