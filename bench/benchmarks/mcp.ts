// What five everyday tasks cost an agent over MCP. Tokens are those of each call's arguments and of its reply's text.
import type { Benchmark } from '../frame/benchmark.ts';
import { openSite } from '../mcp/site.ts';
import { TASKS } from '../mcp/tasks.ts';

const TARGETS = { calls: 4, tokens: 2500, approvals: 1 };

const mcp: Benchmark = async function* () {
  for (const [name, task] of Object.entries(TASKS)) {
    await using site = await openSite();
    await task(site);
    for (const unit of ['calls', 'tokens', 'approvals'] as const)
      yield { name, value: site.cost[unit], unit, atMost: TARGETS[unit] };
  }
};
export default mcp;
