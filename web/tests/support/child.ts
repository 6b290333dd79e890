// Another program, for the length of a test.
import { spawn } from 'node:child_process';
import type { TestContext } from 'node:test';
import { cleanEnvironment } from '../../support/server';

export interface Child {
  output(): string;
  /** Resolves with the exit code. */
  ended: Promise<number | null>;
  stop(signal?: NodeJS.Signals): Promise<unknown>;
}

export function startChild(t: TestContext, program: string, words: string[], more: NodeJS.ProcessEnv = {}): Child {
  // Debian puts Mosquitto where only root looks.
  const env = { ...cleanEnvironment(), PATH: `${process.env.PATH}:/usr/sbin`, ...more };
  const child = spawn(program, words, { env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk));
  child.on('error', (error) => (output += `${error.message}. \`scripts/test-services hardware\` installs it.`));
  const ended = new Promise<number | null>((resolve) => child.on('close', resolve));
  function stop(signal: NodeJS.Signals = 'SIGKILL') {
    child.kill(signal);
    return ended;
  }
  t.after(() => stop());
  return { output: () => output, ended, stop };
}
