// The README shows what is meant for other programs. The rest is exported only for Writ's own packages.

export type { Capability, Gate, Lanes, Named, ProgramKeys, Reference, Step, Topology } from './capability/model.ts';
export { parseCapability, parseSteps } from './capability/parse.ts';
export type { StrategyLookup } from './capability/reader.ts';
export { capabilitySchema } from './capability/schema.ts';
export type { Access, Workload } from './charter/access.ts';
export type {
  CharterText,
  FloorText,
  ItemKind,
  Mention,
  PackEntry,
  PackPin,
  PackText,
  SecretSource,
  Settings,
  Trigger,
} from './charter/model.ts';
export { charterSchema, EMPTY_CHARTER, parseCharter, parsePack } from './charter/parse.ts';
export { evaluate, namesInExpression } from './expression/evaluate.ts';
export { type Guidance, parseGuidance } from './guidance/parse.ts';
export { parseInputsFile } from './inputs/file.ts';
export type { Inputs } from './inputs/model.ts';
export { resolveInputs } from './inputs/resolve.ts';
export { splitList } from './inputs/split-list.ts';
export { findFences } from './markdown/fences.ts';
export type { ApprovalKeys, Decision, Groups, PolicyText, Rule } from './policy/model.ts';
export { SELECTORS, type Selector } from './selectors.ts';
export type { Flow } from './shapes/flow.ts';
export type { Shape } from './shapes/shape.ts';
export { decode } from './source/decode.ts';
export { escapeTemplate, isTemplated, namesInTemplate, render, renderText } from './template/render.ts';
export { readYaml } from './yaml/read.ts';
export type { Path } from './yaml/tree.ts';
