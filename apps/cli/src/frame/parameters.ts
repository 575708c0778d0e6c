export interface Parameter {
  readonly help: string;
  /** The only words that it takes. */
  readonly choices?: readonly string[];
  /** What shell completion offers for it. */
  readonly complete?: 'capability' | 'input' | 'run' | 'step';
  /** It takes all the remaining words, or as a flag can be repeated. */
  readonly many?: true;
}

export interface Argument extends Parameter {
  readonly optional?: true;
  /** How help shows it, if not by its name. */
  readonly label?: string;
}

export interface Flag extends Parameter {
  /** How help shows its value, such as `FILE`. A flag without one is a switch. */
  readonly value?: string;
  /** Its value is a whole number. */
  readonly integer?: true;
  readonly short?: string;
}

export type Arguments = Readonly<Record<string, Argument>>;
export type Flags = Readonly<Record<string, Flag>>;

export interface Call<Args extends Arguments = Arguments, Options extends Flags = Flags> {
  readonly args: { readonly [Name in keyof Args]: ArgumentValue<Args[Name]> };
  readonly flags: { readonly [Name in keyof Options]: FlagValue<Options[Name]> };
}

type Word<P> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { integer: true }
    ? number
    : string;
type ArgumentValue<A> = A extends { many: true }
  ? Word<A>[]
  : Word<A> | (A extends { optional: true } ? undefined : never);
type FlagValue<F> = F extends { many: true } ? Word<F>[] : F extends { value: string } ? Word<F> | undefined : boolean;

export const COMMON_FLAGS: Flags = {
  json: { help: 'Print one JSON envelope' },
  help: { help: 'Show help', short: 'h' },
};

export function labelOf(name: string, { label = name.toUpperCase(), many, optional }: Argument): string {
  const text = many ? `${label}…` : label;
  return optional ? `[${text}]` : text;
}
