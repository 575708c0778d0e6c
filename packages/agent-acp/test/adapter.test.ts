import { adapterContract } from '@writ/testbed/agents';
import { acp } from '../src/index.ts';

adapterContract(acp);
