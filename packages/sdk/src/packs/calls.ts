import { answer } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';

export function packCalls(assembly: Assembly): Writ['packs'] {
  return {
    add: (request) => answer(async () => (await import('./pins.ts')).addPack(assembly, request)),
    update: (request = {}) => answer(async () => (await import('./pins.ts')).updatePacks(assembly, request)),
  };
}
