import * as z from 'zod';
import { OWNER, REPOSITORY } from '../rest/path.ts';

export const repo = () => z.string().regex(REPOSITORY, 'must be OWNER/REPO').describe('The repository, as OWNER/REPO');
export const account = (about: string) =>
  z.string().regex(OWNER, 'must be the name of a user or organization').describe(about);
export const id = (about: string) => z.int().positive().describe(about);
export const limit = () => z.int().positive().optional().describe('Stop after this many. Default: all of them');
export const required = (about: string) => z.string().min(1).describe(about);
export const text = (about: string) => z.string().optional().describe(about);
export const texts = (about: string) => z.array(z.string()).optional().describe(about);
export const flag = (about: string) => z.boolean().optional().describe(about);
export const object = () => z.record(z.string(), z.unknown());
export const choice = <const Value extends string>(values: readonly Value[], about: string) =>
  z.enum(values).optional().describe(about);
