import { isUtf8 } from 'node:buffer';
import type { FoundSecret, SecretFinder } from '@writ/engine-api';
import { isObject, type Json, type JsonObject } from '@writ/kernel';
import { isAlias, isMap, isScalar, parseAllDocuments, visit, type YAMLMap } from 'yaml';

const FIELDS = ['data', 'stringData'] as const;
const SECRET_KIND = /\bkind["']?\s*:\s*["']?Secret/;
const BASE64 = /^[A-Za-z0-9+/\s]+=*\s*$/;
/** sops leaves the keys of a file readable, and writes each value like this. */
const ENCRYPTED = 'ENC[';

/** Finds the values of a Secret, be it an object or within YAML or JSON text. */
export const secretFinder: SecretFinder = {
  // Tools that sort keys print the values before the kind.
  opening: new RegExp(`${SECRET_KIND.source}|\\bapiVersion["']?\\s*:\\s*["']?v1\\b|^(data|stringData):\\s*$`, 'm'),
  find(value) {
    if (typeof value === 'string') return SECRET_KIND.test(value) ? inText(value) : [];
    if (value.kind === 'SecretList' && Array.isArray(value.items))
      return value.items.filter(isObject).flatMap(inObject);
    return value.kind === 'Secret' ? inObject(value) : [];
  },
};

function inObject(secret: JsonObject): FoundSecret[] {
  const name = isObject(secret.metadata) ? secret.metadata.name : undefined;
  return FIELDS.flatMap((field) => {
    const values = secret[field];
    // In a step as it is written, one expression may stand for the whole map.
    if (typeof values === 'string') return spellingsOf(name, [field], values);
    return Object.entries(isObject(values) ? values : {}).flatMap(([key, value]) =>
      spellingsOf(name, [field, key], value),
    );
  });
}

/** Errors are passed over: a manifest may be broken, or have other output around it, and still hold a secret. */
function inText(text: string): FoundSecret[] {
  const found: FoundSecret[] = [];
  for (const part of text.split(/^(?=---)/m).filter((each) => SECRET_KIND.test(each))) {
    for (const document of parseAllDocuments(part, { schema: 'failsafe', uniqueKeys: false })) {
      const resolved = (node: unknown) => (isAlias(node) ? node.resolve(document) : node);
      visit(document, {
        Map(_, map, ancestors) {
          const list = ancestors.findLast(isMap);
          const isSecret = map.has('kind') ? map.get('kind') === 'Secret' : list?.get('kind') === 'SecretList';
          if (isSecret) found.push(...inMap(map, part, resolved));
        },
      });
    }
  }
  return found;
}

function inMap(secret: YAMLMap, source: string, resolved: (node: unknown) => unknown): FoundSecret[] {
  const name = secret.getIn(['metadata', 'name']);
  return secret.items.flatMap((member) => {
    const [field, values] = [FIELDS.find((each) => each === String(member.key)), resolved(member.value)];
    if (!field) return [];
    if (isScalar(values)) return spellingsOf(name, [field], String(values.value));
    return (isMap(values) ? values.items : []).flatMap(({ key, value: given }) => {
      const node = resolved(given);
      if (!isScalar(key) || !isScalar(node) || !node.range) return [];
      const value = String(node.value);
      const spellings = spellingsOf(name, [field, String(key)], value);
      // Indentation or escapes may make it read differently in the text.
      const whole = source.slice(node.range[0], node.range[1]);
      const written = whole.includes(value.trim()) ? value.trim() : whole.trim();
      const lead = source.slice(key.range?.[0], node.range[0] + whole.indexOf(written));
      return spellings[0] ? [...spellings, { ...spellings[0], value: written, lead }] : [];
    });
  });
}

/** A value of `data` is secret both as it is written and decoded. */
function spellingsOf(secret: unknown, path: readonly string[], value: Json): FoundSecret[] {
  if (typeof value !== 'string' || value.startsWith(ENCRYPTED)) return [];
  const name = `${typeof secret === 'string' ? secret : 'secret'}/${path.at(-1)}`;
  const bytes = path[0] === 'data' && BASE64.test(value) && Buffer.from(value, 'base64');
  const decoded = bytes && isUtf8(bytes) ? [{ name, value: bytes.toString(), path }] : [];
  return [...decoded, { name, value, path }];
}
