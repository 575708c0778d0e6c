import { matchesResource } from '@writ/charter/internal';
import type { Workload } from '@writ/doctrine';
import { WritError } from '@writ/kernel';
import type { JWTPayload } from 'jose';
import type { Identity } from '../../api/access.ts';
import { nameOf } from './roles.ts';

/** The job that these verified claims stand for, by the first of its issuer's workloads that they match. */
export function admitJob(workloads: readonly Workload[], claims: JWTPayload): Identity {
  const audiences = [claims.aud ?? []].flat();
  const addressed = workloads.filter(({ audience }) => audiences.includes(audience));
  if (addressed.length === 0) {
    throw new WritError(
      'unauthorized',
      `the identity token is for the audience ${JSON.stringify(claims.aud ?? null)}`,
      {
        hint: 'Ask for the "audience" that access.workloads names. For the command line, set WRIT_AUDIENCE to it.',
      },
    );
  }
  const misses = addressed.map((workload) => unmatchedClaims(workload, claims));
  const workload = addressed.find((_, index) => misses[index]?.length === 0);
  if (!workload) {
    // Anyone may hold a token of a public issuer, so they learn what theirs says and not what is wanted.
    const [nearest = []] = misses.toSorted((a, b) => a.length - b.length);
    const said = nearest.map((name) => `${name} ${JSON.stringify(claims[name] ?? null)}`).join(' and ');
    throw new WritError('forbidden', `no workload admits a job with ${said}`, { hint: SEE_WORKLOADS });
  }
  const subject = claims.sub ?? '';
  const name = workload.person ? starterOf(workload, claims[workload.person]) : `workload:${subject}`;
  return { name, role: workload.role, workload: { subject, repos: workload.repos } };
}

function unmatchedClaims(workload: Workload, claims: JWTPayload): string[] {
  const matches = (patterns: readonly string[], value: unknown) =>
    ['string', 'number', 'boolean'].includes(typeof value) &&
    patterns.some((pattern) => matchesResource(pattern, String(value)));
  return Object.entries(workload.claims)
    .filter(([name, patterns]) => ![claims[name]].flat().some((value) => matches(patterns, value)))
    .map(([name]) => name);
}

/** A starter who went by another name than their sign-in's could approve their own run. */
function starterOf({ person, people }: Workload, value: unknown): string {
  if (typeof value !== 'string' || value === '')
    throw new WritError('forbidden', `the identity token has no claim "${person}"`, { hint: SEE_WORKLOADS });
  const name = people ? Object.entries(people).find(([key]) => key.toLowerCase() === value.toLowerCase())?.[1] : value;
  if (name !== undefined) return name.includes('@') ? nameOf(name) : name;
  throw new WritError('forbidden', `the job was started by ${JSON.stringify(value)}, who is not known here`, {
    hint: `The server's owner can add them to the workload's "people".`,
  });
}

export const SEE_WORKLOADS = "See access.workloads in the server's writ.yaml.";
