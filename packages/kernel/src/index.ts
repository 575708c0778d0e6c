export { isCut, markCut } from './cut.ts';
export { type ErrorData, type ErrorOptions, hasCode, invalid, type Position, toErrorData, WritError } from './error.ts';
export { chainHash, digest, sha256 } from './hash.ts';
export { newId } from './ids.ts';
export { canonicalJson, isObject, type Json, type JsonObject, mapStrings } from './json.ts';
export { quoteValue, shellWord } from './quote.ts';
export { createSecrets, type SecretPlace, type Secrets, showSealed } from './secrets.ts';
export { didYouMean, nearest } from './suggest.ts';
export { type Clock, formatDuration, parseDuration, systemClock } from './time.ts';
