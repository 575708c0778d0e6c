export type * from './capability/model.ts';
export type { CharterText, ItemKind, Mention, PackText, SecretSource, Settings, Trigger } from './charter/model.ts';
export { charterSchema, EMPTY_CHARTER, parseCharter, parsePack } from './charter/parse.ts';
export { evaluate, namesInExpression } from './expression/evaluate.ts';
export type { Decision, PolicyText, Rule } from './policy/model.ts';
export { SELECTORS, type Selector } from './selectors.ts';
export { escapeTemplate, isTemplated, namesInTemplate, render, renderText } from './template/render.ts';
export { splitWords } from './template/words.ts';
