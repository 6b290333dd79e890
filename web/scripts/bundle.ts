// What the scripts that write and check the committed bundle have in common.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

const root = join(import.meta.dirname, '..');
export const dist = join(root, 'dist');
export const hashFile = join(dist, 'sources.sha256');

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name));
}

/** A hash of everything that the bundle is built from, the same on every platform. */
export function hashSources(): string {
  const pages = readdirSync(root).filter((name) => name.endsWith('.html'));
  const nested = ['src', 'public']
    .flatMap((folder) => filesUnder(join(root, folder)))
    .map((path) => relative(root, path).replaceAll(sep, '/'));
  const hash = createHash('sha256');
  for (const name of [...pages, ...nested, 'package-lock.json', 'tsconfig.json', 'vite.config.ts'].sort()) {
    hash.update(`${name}\0${readFileSync(join(root, name), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex');
}
