import * as z from 'zod';
import { peopleSchema } from '../policy/people.ts';

/** Who may use the project's server without one of its tokens. Each role lists names and groups. */
export type Access = {
  readonly viewer?: readonly string[];
  readonly operator?: readonly string[];
  readonly approver?: readonly string[];
  readonly workloads?: readonly Workload[];
};

/** The CI jobs that one issuer's identity tokens admit. */
export type Workload = {
  readonly issuer: string;
  readonly audience: string;
  /** Each claim must match one of its patterns. */
  readonly claims: Readonly<Record<string, readonly string[]>>;
  readonly role: 'viewer' | 'agent' | 'operator' | 'approver';
  /** The claim that names the starter. */
  readonly person?: string;
  /** The name that each value of that claim has here. */
  readonly people?: Readonly<Record<string, string>>;
  readonly repos?: readonly string[];
};

/** Whoever can change an issuer's keys on their way can be anyone, so they travel over TLS or not at all. */
export function isIssuerUrl(text: string): boolean {
  const url = URL.parse(text);
  if (!url || url.search || url.hash || url.username || url.password) return false;
  return (
    url.protocol === 'https:' || (url.protocol === 'http:' && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
  );
}

function workloadSchema() {
  const word = z.string().min(1);
  const pattern = z.union([word, z.number(), z.boolean()]);
  const patterns = z.union([pattern, z.array(pattern).min(1)]).transform((value) => [value].flat().map(String));
  const narrows = (claims: Record<string, string[]>) =>
    Object.entries(claims).some(
      ([name, all]) => !['iss', 'aud'].includes(name) && all.every((each) => /[^*]/.test(each)),
    );
  return z
    .strictObject({
      issuer: z.string().refine(isIssuerUrl, {
        error: 'an issuer is an https URL',
        params: { hint: "GitHub's is https://token.actions.githubusercontent.com." },
      }),
      audience: word.describe("What the job asks its token for. Writ's command line asks for the server's URL."),
      claims: z
        .record(word, patterns)
        .refine(narrows, {
          error: 'a workload needs a claim that tells your jobs from all others of the issuer',
          params: { hint: 'For GitHub, write {repository: OWNER/NAME, ref: refs/heads/main}.' },
        })
        .describe('What the token must say. `*` stands for any text.'),
      role: z.enum(['viewer', 'agent', 'operator', 'approver']).default('operator'),
      person: word.optional().describe('The claim that names who started the job, such as actor.'),
      people: z.record(word, word).optional().describe('The name here of each such person. Others are refused.'),
      repos: z.array(word).optional().describe('The repositories that `--repo` may name. `*` stands for any text.'),
    })
    .refine(({ person, people }) => !people || person, {
      error: '"people" needs "person"',
      path: ['people'],
      params: { hint: 'Name the claim that holds these names, as in "person: actor".' },
    });
}

export function accessSchema() {
  const people = () => peopleSchema().optional();
  return z.strictObject({
    viewer: people().describe('The names and groups that may read.'),
    operator: people().describe('Those that may also start runs.'),
    approver: people().describe('Those that may also answer approvals.'),
    workloads: z.array(workloadSchema()).optional().describe('CI jobs, admitted by their own identity tokens.'),
  });
}
