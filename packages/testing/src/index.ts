export { prepareRecording, type RecordOptions } from './cases/record.ts';
export { type CaseResult, runTests, type TestOptions } from './cases/run.ts';
export { type ProviderCheck, type ProviderCheckOptions, providerChecks } from './providers/checks.ts';
