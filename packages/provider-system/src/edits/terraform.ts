import { WritError } from '@writ/kernel';
import type { Edited } from './batch.ts';
import { attributeNamed, attributesIn, blocksIn, literal, replaceValue, setAttribute, unquote } from './hcl.ts';
import { type Token, tokenize } from './hcl-tokens.ts';
import { applySplices, type Splice } from './layout.ts';

export interface AttributeChange {
  readonly block: string;
  readonly labels: readonly string[];
  /** Names joined by dots, which lead through nested blocks and objects. */
  readonly attribute: string;
  /** Terraform source text. */
  readonly expression: string;
  readonly create: boolean;
}

export interface ProviderChange {
  readonly source: string;
  readonly version: string;
  readonly terraformVersion?: string | undefined;
}

/** Sets an attribute in each top-level block of a type whose labels start with the given ones. */
export function setInTerraform(change: AttributeChange, source: string): Edited {
  const names = change.attribute.split('.');
  const name = names.pop() ?? '';
  const blocks = blocksIn(tokenize(source), change.block).filter(({ labels }) =>
    change.labels.every((label, index) => label === '*' || label === labels[index]),
  );
  const bodies = names
    .reduce(
      (outer, each) => outer.flatMap((body) => nested(body, each)),
      blocks.map(({ body }) => body),
    )
    .filter((body) => change.create || attributeNamed(body, name));
  const splices = bodies.flatMap((body) => setAttribute(source, body, name, change.expression));
  return { text: applySplices(source, splices), matches: bodies.length };
}

/** Sets the version of each required provider with this source, and Terraform's own in the files that have one. */
export function updateProvider(change: ProviderChange, source: string): Edited {
  const version = literal(change.version);
  const settings = blocksIn(tokenize(source), 'terraform');
  const updates = settings
    .flatMap(({ body }) => nested(body, 'required_providers'))
    .flatMap(attributesIn)
    .flatMap((entry): Splice[][] => {
      const [object] = entry.value.filter(({ text }) => text === '{');
      const [named] = (object && attributeNamed(object, 'source')?.value) ?? [];
      if (address(unquote(named ?? entry.name)) !== address(change.source)) return [];
      return [object ? setAttribute(source, object, 'version', version) : [replaceValue(entry, version)]];
    });
  const text = applySplices(source, updates.flat());
  if (updates.length === 0 || change.terraformVersion === undefined) return { text, matches: updates.length };

  const bodies = blocksIn(tokenize(text), 'terraform').map(({ body }) => body);
  const holders = bodies.filter((body) => attributeNamed(body, 'required_version'));
  const required = literal(change.terraformVersion);
  const splices = (holders.length > 0 ? holders : bodies.slice(0, 1)).flatMap((body) =>
    setAttribute(text, body, 'required_version', required),
  );
  return { text: applySplices(text, splices), matches: updates.length };
}

/** Refuses source text that would reach beyond the one attribute that it is for. */
export function checkExpression(expression: string): string {
  const text = expression.trim();
  const tokens = tokenize(text);
  const isOne = tokens.at(-1)?.end === text.length && !tokens.some((token) => ['\n', ',', '='].includes(token.text));
  if (isOne) return text;
  throw new WritError('invalid', `${JSON.stringify(expression)} is not one Terraform expression`);
}

function nested(body: Token, name: string): Token[] {
  const [value, more] = attributeNamed(body, name)?.value ?? [];
  return value?.text === '{' && !more ? [value] : blocksIn(body.inner ?? [], name).map((block) => block.body);
}

/** `aws`, `hashicorp/aws` and `registry.terraform.io/hashicorp/aws` are one provider. */
function address(source: string): string {
  const parts = source.toLowerCase().split('/');
  return [...['registry.terraform.io', 'hashicorp'].slice(0, Math.max(0, 3 - parts.length)), ...parts].join('/');
}
