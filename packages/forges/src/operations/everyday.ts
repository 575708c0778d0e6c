import type { Operation } from '@writ/engine-api';
import type { ForgeApi } from '../api/api.ts';
import { commentOperations } from './comment.ts';
import { fileOperations } from './file.ts';
import { issueOperations } from './issue.ts';
import { labelOperations } from './label.ts';
import { pullReads } from './pull-read.ts';
import { pullWrites } from './pull-write.ts';
import { releaseOperations } from './release.ts';
import { repoOperations } from './repo.ts';
import { runOperations } from './run.ts';

const GROUPS = [
  repoOperations,
  issueOperations,
  commentOperations,
  pullReads,
  pullWrites,
  labelOperations,
  fileOperations,
  releaseOperations,
  runOperations,
];

/** The operations that every forge has, with their probes, previews and undos. */
export const everydayOperations = (api: ForgeApi): Operation[] => GROUPS.flatMap((group) => group(api));
