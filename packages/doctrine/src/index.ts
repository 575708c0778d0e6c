export type * from './capability/model.ts';
export { evaluate, namesInExpression } from './expression/evaluate.ts';
export { SELECTORS, type Selector } from './selectors.ts';
export { escapeTemplate, isTemplated, namesInTemplate, render, renderText } from './template/render.ts';
export { splitWords } from './template/words.ts';
