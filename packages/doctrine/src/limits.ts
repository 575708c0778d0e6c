/** Every bound on what can be written down. docs/format.md states them. */
export const LIMITS = {
  fileBytes: 4 * 1024 * 1024,
  /** Levels of lists and maps in a file. */
  nesting: 100,
  /** Values that YAML aliases may add to a file, in all. */
  aliasedValues: 100_000,
  /** Problems reported for one file. */
  problems: 100,
  expressionLength: 10_000,
  expressionNodes: 1000,
  expressionDepth: 64,
  /** Units of work in one evaluation: an operation, a list item, or `charactersPerUnit` of text. */
  expressionCost: 5_000_000,
  charactersPerUnit: 16,
  patternLength: 1000,
} as const;
