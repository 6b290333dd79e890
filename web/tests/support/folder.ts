import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';

/** It is removed after the programs that the test starts later have been stopped. */
export function temporaryFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'wuren-test-'));
  t.after(() => t.after(() => rmSync(folder, { recursive: true })));
  return folder;
}
