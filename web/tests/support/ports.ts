// Ports for programs that are told where to listen. They lie below the system's own range, from which any
// connection could take one first, and each test process has a block to itself.
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';

const FIRST_BLOCK = 11_000;
const BLOCK_SIZE = 100;

let block: Promise<number> | undefined;
let handedOut = 0;

function tryToListen(port: number): Promise<Server | undefined> {
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => server.unref(),
    () => undefined,
  );
}

/** Listening on a block's first port reserves it until the process ends. */
async function reserveBlock(): Promise<number> {
  for (let first = FIRST_BLOCK; ; first += BLOCK_SIZE) if (await tryToListen(first)) return first;
}

async function freeAddress(): Promise<string> {
  const port = (await (block ??= reserveBlock())) + 1 + (handedOut++ % (BLOCK_SIZE - 1));
  const probe = await tryToListen(port);
  if (!probe) return freeAddress();
  await once(probe.close(), 'close');
  return `127.0.0.1:${port}`;
}

export const freeAddresses = (count: number): Promise<string[]> =>
  Promise.all(Array.from({ length: count }, freeAddress));
