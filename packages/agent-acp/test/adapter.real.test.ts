import { realAdapterContract } from '@writ/testbed/agents';
import { acp } from '../src/index.ts';

realAdapterContract(acp, ['claude-agent-acp']);
