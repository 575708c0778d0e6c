import type { Charter } from '@writ/charter';
import { isListed } from '@writ/charter/internal';
import { WritError } from '@writ/kernel';
import type { Identity } from '../../api/access.ts';

const HIGHEST_FIRST = ['approver', 'operator', 'viewer'] as const;

export type SignedIn = { readonly name: string; readonly groups: readonly string[] };

/** An address as Writ spells it. Only ASCII is lowered, since some other letters have an ASCII one as their lower case. */
export const nameOf = (address: string): string => address.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** What the charter's `access` makes of a person who has signed in. */
export function admit({ access = {}, policy }: Charter, { name, groups: given }: SignedIn): Identity {
  // At many issuers anyone can found a group, and would join a floor's by choosing its name.
  const groups = given.filter((group) => !policy.floors?.some((floor) => Object.hasOwn(floor.groups ?? {}, group)));
  const role = HIGHEST_FIRST.find((each) => isListed({ by: name, groups }, access[each] ?? [], policy.groups));
  if (role) return { name, role, groups };
  const theirs = groups.length > 0 ? `, or one of their groups (${groups.slice(0, 10).join(', ')}),` : '';
  throw new WritError('forbidden', `${name} has no role on this server`, {
    hint: `Its owner can list that address${theirs} under "access" in writ.yaml.`,
  });
}
