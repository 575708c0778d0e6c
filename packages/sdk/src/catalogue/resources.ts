import { matchesName } from '@writ/charter';
import type { Rule } from '@writ/doctrine';
import type { ResourceForm } from '@writ/engine-api';
import type { ErrorData } from '@writ/kernel';
import type { Project } from '../assembly/assembly.ts';

/** A warning for each `resource` of a rule that none of its actions can have. */
export async function deadResources({ charter, parts }: Project): Promise<ErrorData[]> {
  const warnings: ErrorData[] = [];
  for (const rule of [charter.policy, ...(charter.policy.floors ?? [])].flatMap(({ rules }) => rules)) {
    if (!rule.resources) continue;
    const forms = (await Promise.all(rule.patterns.map((pattern) => formsOf(parts, pattern)))).flat();
    if (!forms.every((form) => form !== undefined)) continue;
    const names = [...new Set(forms.map(({ name }) => name))].join(' or ');
    for (const resource of rule.resources.filter((each) => !forms.some((form) => canMatch(rule, each, form)))) {
      const mended = mendings(resource).find((each) => forms.some((form) => canMatch(rule, each, form)));
      warnings.push({
        code: 'warning',
        message: `the resource "${resource}" never matches: that of ${rule.patterns.join(' or ')} is ${names}`,
        hint: `${mended ? `For example, "${mended}" can match. ` : ''}To see an action's resource: writ policy check -- WORDS…`,
        position: rule.position,
      });
    }
  }
  return warnings;
}

/** The form of each action that a pattern names. Undefined stands for one that may be anything. */
async function formsOf({ providers }: Project['parts'], pattern: string): Promise<(ResourceForm | undefined)[]> {
  const provider = providers.get(pattern.split(' ')[0] ?? '');
  if (!provider?.resourceForm) return [undefined];
  const named = (rows: readonly { name: string }[]) =>
    rows.filter(({ name }) => matchesName(pattern, `${provider.name} ${name}`));
  const written = named(provider.operations);
  const isExact = written.length > 0 && !pattern.includes('*');
  const rows = [...written, ...(isExact ? [] : named((await provider.catalogue?.())?.entries ?? []))];
  return rows.length > 0 ? rows.map(({ name }) => provider.resourceForm?.(name)) : [undefined];
}

function canMatch({ decision }: Rule, pattern: string, { fewestParts, mostParts, never }: ResourceForm): boolean {
  const text = (decision === 'allow' ? pattern : pattern.toLowerCase()).replaceAll('**/', '*');
  const parts = text.split('/').length;
  return (text.includes('*') || parts >= fewestParts) && parts <= (mostParts ?? parts) && !never?.test(text);
}

/** The usual slips undone: a scheme, capitals, and a host. */
function mendings(resource: string): string[] {
  const plain = resource.replace(/^\w+:\/\//, '').toLowerCase();
  return plain === resource ? [] : [plain, plain.replace(/^[^/]+\//, '')];
}
