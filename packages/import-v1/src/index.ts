export { type Imported, importV1 } from './import.ts';
