// Another program, for the length of a test.
import { spawn } from 'node:child_process';
import type { TestContext } from 'node:test';
import { cleanEnvironment } from './server';

export interface Child {
  output(): string;
  /** Resolves with the exit code. */
  ended: Promise<number | null>;
  signal(name: NodeJS.Signals): void;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** `farewell` ends it with the test. A program with children of its own needs one that it can catch. */
export function startChild(
  t: TestContext,
  program: string,
  words: string[],
  more: NodeJS.ProcessEnv = {},
  farewell: NodeJS.Signals = 'SIGKILL',
): Child {
  // Debian puts Mosquitto and nginx where only root looks.
  const env = { ...cleanEnvironment(), PATH: `${process.env.PATH}:/usr/sbin`, ...more };
  const child = spawn(program, words, { env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk));
  child.on('error', (error) => (output += `${error.message}. \`scripts/test-services\` installs it.`));
  const ended = new Promise<number | null>((resolve) => child.on('close', resolve));
  function stop(signal: NodeJS.Signals = farewell) {
    child.kill(signal);
    return ended;
  }
  t.after(() => stop());
  return { output: () => output, ended, signal: (name) => void child.kill(name), stop };
}
