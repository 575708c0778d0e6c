import { parseDuration } from '@writ/kernel';
import * as z from 'zod';

export const kubeObject = () =>
  z
    .looseObject({
      apiVersion: z.string(),
      kind: z.string(),
      metadata: z.looseObject({ name: z.string() }),
      spec: z.looseObject({ template: z.unknown().optional() }).optional(),
      status: z.unknown().optional(),
    })
    .describe("As the API gives it, without managedFields, and with a Secret's values hidden");

export const duration = z
  .string()
  .refine((text) => parseDuration(text) !== undefined, 'must be a duration, such as 5m');
