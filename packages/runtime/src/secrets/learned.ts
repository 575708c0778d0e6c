import type { Charter } from '@writ/charter';
import type { FoundSecret } from '@writ/engine-api';
import { canonicalJson, type SecretPlace, type Secrets } from '@writ/kernel';
import type { Learned, LearnedSecret } from '../model/credentials.ts';

/** `${NAME}` waits to be filled in, and stars hide something. */
const STAND_IN = /^(\$\{[^}]*\}|\*+|\(hidden[^)]*\)|\[secret [^\]]*\]|)$/;
const WORDS_OR_NUMBER = /^([A-Z]?[a-z]+([-_. ][a-z]+)*|[A-Z]+|[\d.:]+)$/;
/** Between a key and its value in YAML, JSON, an env file or a command line. */
const SEPARATORS = [': ', ': "', ": '", '":"', '": "', '=', '="', "='"];

export function createLearned(secrets: Secrets, charter: Partial<Omit<Charter, 'policy'>>): Learned {
  const all: LearnedSecret[] = [];
  const names = new Map<string, string>();
  const taken = new Set<string>();
  const seen = new Set<string>();

  function restore(secret: LearnedSecret): void {
    all.push(secret);
    names.set(secret.value, secret.name);
    taken.add(secret.name);
    seen.add(canonicalJson([secret.value, secret.only]));
    secrets.add(secret.name, secret.value, secret.only);
  }

  function freeName(wanted: string): string {
    const stem = wanted.replace(/[^\w$./:-]+/g, '_');
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}#${count}`;
    return name;
  }

  /** The pinned charter is read before any secret is known, so nothing in it may be masked. */
  const isInCharter = (value: string) => JSON.stringify({ ...charter, capabilities: {} }).includes(value);

  return {
    all,
    restore,
    add(found) {
      const value = found.value.trim();
      // One that is masked already, such as a secret of the charter's, needs no second copy.
      if (STAND_IN.test(secrets.mask(value))) return;
      const only = isCommon(value) || isInCharter(value) ? placeOf(found) : undefined;
      if (!seen.has(canonicalJson([value, only])))
        restore({ name: names.get(value) ?? freeName(found.name), value, only });
    },
  };
}

/** Such as `true`, `5432` or `production`. Masking it everywhere would garble the record, and give it away. */
function isCommon(value: string): boolean {
  return value.length < 8 || (value.length < 16 && WORDS_OR_NUMBER.test(value));
}

function placeOf({ path = [], lead }: FoundSecret): SecretPlace {
  const key = path.at(-1);
  const usual = key ? SEPARATORS.map((separator) => key + separator) : [];
  return { path: path.slice(-2), leads: lead && !usual.includes(lead) ? [...usual, lead] : usual };
}
