// What Writ's own packages share. It is no part of the API, and may change in any release.

export { stepsWithin } from './capability/walk.ts';
export { isIssuerUrl } from './charter/access.ts';
export { parseFloor } from './charter/parse.ts';
export { flowOf, shapeOfInput } from './shapes/flow.ts';
export { shapeOfSchema } from './shapes/json-schema.ts';
export { docComment, typeWriter } from './shapes/typescript.ts';
export { unknownFields } from './shapes/unknown-fields.ts';
