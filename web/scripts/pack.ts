// Turns Vite's output into what the server embeds: gzip files only, and a hash of their sources.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { dist, filesUnder, hashFile, hashSources } from './bundle';

const SYSTEM_BYTE_OFFSET = 9;
const UNKNOWN_SYSTEM = 255;

for (const path of filesUnder(dist)) {
  const packed = gzipSync(readFileSync(path), { level: 9 });
  // The header names the system that wrote it, which would make builds differ between machines.
  packed[SYSTEM_BYTE_OFFSET] = UNKNOWN_SYSTEM;
  writeFileSync(`${path}.gz`, packed);
  rmSync(path);
}
writeFileSync(hashFile, `${hashSources()}\n`);
