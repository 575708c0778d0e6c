import type { ApprovalKeys, Groups } from '@writ/doctrine';
import type { Approvers, Person } from './model.ts';

/** The groups that list a person, and those that their sign-in supplied. */
export function groupsOf({ by, groups = [] }: Partial<Person>, defined: Groups = {}): string[] {
  const listing = Object.keys(defined).filter((group) => by !== undefined && defined[group]?.includes(by));
  return [...new Set([...listing, ...groups])];
}

/** Whether a list of names and groups takes in a person. */
export function isListed(person: Person, list: readonly string[], defined: Groups | undefined): boolean {
  return isAmong(person, { from: list, members: membersOf(list, defined) });
}

/** What the keys of a rule or an `approve` step ask for, if they ask for more than anybody's yes. */
export function approversOf(keys: ApprovalKeys, defined: Groups | undefined): Approvers | undefined {
  const { approvers: from, approvals, selfApprove } = keys;
  if ((from ?? approvals ?? selfApprove) === undefined) return undefined;
  return {
    ...(from && { from, members: membersOf(from, defined) }),
    count: approvals ?? 1,
    selfApprove: selfApprove ?? false,
  };
}

/** Whether a person's answer counts, in a run that `starter` began. */
export function mayAnswer(person: Person, approvers: Approvers, starter: string | undefined): boolean {
  return (approvers.selfApprove || person.by !== starter) && isAmong(person, approvers);
}

/** A project's groups, with those of its floors. Where several define one, its members are those that all list. */
export function combineGroups(all: readonly (Groups | undefined)[]): Groups {
  const combined = new Map<string, readonly string[]>();
  for (const [group, members] of all.flatMap((groups) => Object.entries(groups ?? {}))) {
    combined.set(group, combined.get(group)?.filter((name) => members.includes(name)) ?? members);
  }
  return Object.fromEntries(combined);
}

function isAmong({ by, groups = [] }: Person, { from, members = [] }: Pick<Approvers, 'from' | 'members'>): boolean {
  return !from || members.includes(by) || groups.some((group) => from.includes(group));
}

/** A group's name stands for its members, so nobody gets in by taking that name. */
function membersOf(list: readonly string[], defined: Groups = {}): string[] {
  return [...new Set(list.flatMap((entry) => (Object.hasOwn(defined, entry) ? (defined[entry] ?? []) : entry)))];
}
