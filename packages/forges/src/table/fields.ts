import * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';

type Named = Pick<ForgeApi, 'names'>;

export const repo = ({ names }: Named) =>
  z.string().regex(names.repo, 'must be OWNER/REPO').describe('The repository, as OWNER/REPO');
export const account = ({ names }: Named, about: string) =>
  z.string().regex(names.owner, 'must be the name of a user or organization').describe(about);
export const id = (about: string) => z.int().positive().describe(about);
export const limit = () => z.int().positive().optional().describe('Stop after this many. Default: all of them');
export const required = (about: string) => z.string().min(1).describe(about);
export const text = (about: string) => z.string().optional().describe(about);
export const texts = (about: string) => z.array(z.string()).optional().describe(about);
export const flag = (about: string) => z.boolean().optional().describe(about);
export const object = () => z.record(z.string(), z.unknown());
export const choice = <const Value extends string>(values: readonly Value[], about: string) =>
  z.enum(values).optional().describe(about);
export const method = () =>
  z
    .string()
    .regex(/^(GET|HEAD|POST|PUT|PATCH|DELETE)$/i, 'must be GET, HEAD, POST, PUT, PATCH or DELETE')
    .describe('The HTTP method');
