export {};

/** Writ's own providers are held to the checks that a plugin may choose. */
declare module '../packages/engine-api/src/operation.ts' {
  interface TypeChecks {
    output: true;
  }
}
