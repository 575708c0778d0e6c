/** The default export of each file in benchmarks/. */
export type Benchmark = () => AsyncIterable<Row>;

/** One measurement, in which less is better. */
export interface Row {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  /** The same work done another way, measured in the same run and unit. */
  readonly against?: { readonly name: string; readonly value: number };
  /** The same, where the target is for the value and not for the ratio. */
  readonly beside?: Row['against'];
  /** The target for the ratio, or for the value if it stands alone. Missing it fails `npm run bench`. */
  readonly atMost?: number;
}

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

/** The median milliseconds of each piece of work. They take turns, so that a busy moment costs them all alike. */
export async function timeInTurns<Name extends string>(
  rounds: number,
  works: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(works).map(([name, work]) => ({ name, work, times: [] as number[] }));
  // The first round fills caches, and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const { work, times } of entries) {
      const start = performance.now();
      await work();
      if (round > 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
