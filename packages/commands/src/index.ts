export { type Command, type CommandHost, LIMITS, type Reading, type ReadOptions, type Unreadable } from './command.ts';
export { couldBeFlag, isKnown, showWord, type UnknownWord, type Word } from './word.ts';
