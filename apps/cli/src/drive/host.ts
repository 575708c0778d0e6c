/** What a program that embeds Writ says of itself. */
export const HOST_FLAGS = {
  strategy: { value: 'STRATEGY', choices: ['auto', 'orchestrated', 'prompt-only'], help: 'What the host asks for' },
  'host-model': { value: 'MODEL', help: 'The model that the host runs on' },
  'host-provider': { value: 'FAMILY', help: "That model's family, such as anthropic" },
} as const;

type Given = {
  readonly strategy: (typeof HOST_FLAGS.strategy.choices)[number] | undefined;
  readonly 'host-model': string | undefined;
  readonly 'host-provider': string | undefined;
};

export function hostOf({ strategy, 'host-model': hostModel, 'host-provider': hostProvider }: Given) {
  return { strategy, hostModel, hostProvider };
}
