/** A kubectl command line, read as its flag parser reads it. */
export interface Line {
  readonly words: readonly string[];
  /** By long name. The last value wins. */
  readonly flags: ReadonlyMap<string, string>;
  /** The flags that cannot have been the value of the flag before them. */
  readonly sure: ReadonlySet<string>;
  /** How many words came before the first flag that may or may not have taken a value. */
  readonly certain: number;
  /** How many of those kubectl is sure to read the same way while it looks for its subcommand. */
  readonly certainAsVerb: number;
}

const WITH_VALUE = `n|namespace context s|server kubeconfig cluster user username password token as as-group as-uid
  certificate-authority client-certificate client-key tls-server-name request-timeout cache-dir kuberc v vmodule
  profile profile-output o|output l|selector field-selector f|filename k|kustomize c|container L|label-columns sort-by
  template chunk-size subresource raw replicas current-replicas resource-version timeout grace-period tail since
  since-time limit-bytes to-revision revision field-manager p|patch patch-file type image for from-literal from-file`;
const SWITCHES = `A|all-namespaces all w|watch watch-only show-labels show-kind no-headers ignore-not-found force now wait
  dry-run cascade prune server-side force-conflicts validate overwrite R|recursive follow previous timestamps prefix
  all-containers insecure-skip-tls-verify match-server-version warnings-as-errors disable-compression i|stdin t|tty
  q|quiet h|help client minify`;

const FLAGS = new Map(
  [WITH_VALUE, SWITCHES].flatMap((table) =>
    table.split(/\s+/).flatMap((row) => {
      const spellings = row.split('|');
      return spellings.map(
        (each) => [each, { name: spellings.at(-1) ?? each, takesValue: table === WITH_VALUE }] as const,
      );
    }),
  ),
);

/**
 * kubectl looks for its subcommand before it knows that one's flags. Until then it gives any other switch the next word
 * as a value, and a bundle none: `--all events delete` and `-Al delete get pods` both delete.
 */
const TAKES_A_WORD =
  /^(--(?!(insecure-skip-tls-verify|match-server-version|warnings-as-errors|disable-compression|help)$)[^=]+|-[^h])$/;

/** `kubectl logs` gives these letters another meaning. */
const IN_LOGS: Readonly<Record<string, string>> = { f: 'follow', p: 'previous' };

export function readLine(args: readonly string[]): Line {
  const words: string[] = [];
  const flags = new Map<string, string>();
  let certain = Number.POSITIVE_INFINITY;
  let certainAsVerb = certain;
  const sure = new Set<string>();
  let mayBeValue = false;
  const rest = args.values();

  /** Returns whether the flag used up its word. */
  function take(word: string, spelling: string, attached: string | undefined, tail = ''): boolean {
    const flag = FLAGS.get((words[0] === 'logs' && spelling.length === 1 && IN_LOGS[spelling]) || spelling);
    if (mayBeValue) sure.delete(flag?.name ?? spelling);
    else sure.add(flag?.name ?? spelling);
    mayBeValue = !flag && attached === undefined;
    if (mayBeValue) certain = Math.min(certain, words.length);
    const takesNext = flag?.takesValue && attached === undefined && tail === '';
    const isMisread = takesNext ? /^-[^-]./s.test(word) : TAKES_A_WORD.test(word);
    if (isMisread) certainAsVerb = Math.min(certainAsVerb, words.length);
    const value = attached ?? (flag?.takesValue ? tail || rest.next().value : 'true');
    flags.set(flag?.name ?? spelling, value ?? '');
    return attached !== undefined || flag?.takesValue !== false;
  }

  for (const word of rest) {
    if (word === '--') words.push(...rest);
    else if (word.startsWith('--')) {
      const [name = '', attached] = word.slice(2).split(/=(.*)/s);
      take(word, name.replaceAll('_', '-'), attached);
    } else if (/^-./s.test(word)) {
      for (let at = 1; at < word.length; at++) {
        const tail = word.slice(at + 1);
        if (take(word, word.charAt(at), tail.startsWith('=') ? tail.slice(1) : undefined, tail)) break;
      }
    } else {
      words.push(word);
      mayBeValue = false;
    }
  }
  return { words, flags, sure, certain, certainAsVerb: Math.min(certain, certainAsVerb) };
}

export function isOn({ flags }: Line, name: string): boolean {
  return flags.has(name) && !/^(false|f|0)$/i.test(flags.get(name) ?? '');
}
