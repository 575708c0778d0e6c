import { cleanEnv, scratch } from '@writ/testbed';
import { test } from 'vitest';
import { fixIssue, upgradeFleet } from './examples.ts';
import { project } from './project.ts';

/** As much of npm as the examples use, at a hundredth of its start-up time. */
const NPM = `#!/bin/sh
case $1 in
  install) echo >> package.json; echo >> package-lock.json; mkdir -p node_modules/left ;;
  ci) [ "$(wc -l < package-lock.json)" -eq 0 ] || mkdir -p node_modules/left ;;
  test) sh -c "$(sed 's/.*"test":"//; s/"}}//' package.json)" ;;
esac
`;

const setUp = (script, { files, env }) =>
  project(script, { files, env: { ...env, PATH: `${scratch({ npm: NPM })}:${cleanEnv().PATH}` } });

test('fix-issue.md opens one pull request, with the work of the agent that passed', () => fixIssue(setUp));
test('upgrade-fleet.yaml pushes what passes or is mended, and reports the rest', () => upgradeFleet(setUp));
