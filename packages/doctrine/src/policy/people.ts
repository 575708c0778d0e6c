import * as z from 'zod';

const nameSchema = () =>
  z
    .string()
    .min(1)
    .refine((name) => !/[*,]|\$\{/.test(name), {
      error: 'a name or a group is written in full, with no wildcard, comma or template',
      params: { hint: 'For several, write a list, as in [sre, ops-1].' },
    });

/** One name or group, or a list of them. */
export const peopleSchema = () =>
  z
    .union([nameSchema(), z.array(nameSchema()).min(1)])
    .transform((value) => (typeof value === 'string' ? [value] : value));

export const groupsSchema = () => z.record(nameSchema(), z.array(nameSchema()));
