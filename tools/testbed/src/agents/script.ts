/** One thing that a scripted model or agent does. */
export type Move =
  /** Ends the turn with this answer. */
  | { readonly say: string }
  /** Ends the turn with this answer to its schema. */
  | { readonly data: object }
  | { readonly shell: string }
  /** Creates or replaces files with the agent's own editing tool. */
  | { readonly write: Readonly<Record<string, string>> }
  /** Calls one of Writ's tools. */
  | { readonly tool: string; readonly args?: object }
  /** The real Claude Code only: calls a tool of its own, such as `Read` or `Skill`. */
  | { readonly call: string; readonly args: object }
  /** The model's API refuses. */
  | { readonly status: number; readonly message: string }
  | { readonly hang: true }
  /** Scripted programs only: prints a raw line, or exits at once. */
  | { readonly print: string }
  | { readonly exit: number };

/** What a script knows when it is asked for the next move. */
export interface Scene {
  readonly agent: 'claude' | 'codex' | 'acp';
  readonly model: string | undefined;
  /** This turn's prompt. */
  readonly prompt: string;
  /** The earlier prompts of the conversation. */
  readonly history: readonly string[];
  /** What each of this turn's moves gave so far. */
  readonly results: readonly string[];
}

/** Gives all the moves of a turn. It is asked again after each, and past the last the agent says `Done.` */
export type Script = (scene: Scene) => readonly Move[] | Promise<readonly Move[]>;

export async function nextMove(script: Script, scene: Scene): Promise<Move> {
  return (await script(scene))[scene.results.length] ?? { say: 'Done.' };
}
