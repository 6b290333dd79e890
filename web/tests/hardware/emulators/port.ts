// A loopback port that can be closed and opened again, and a cable that leads through one.
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import type { TestContext } from 'node:test';

export class Port {
  readonly sockets = new Set<Socket>();
  private number = 0;
  private readonly server;

  constructor(t: TestContext, serve: (socket: Socket) => void) {
    this.server = createServer({ noDelay: true }, (socket) => {
      this.sockets.add(socket);
      socket.on('close', () => this.sockets.delete(socket)).on('error', () => socket.destroy());
      serve(socket);
    });
    t.after(() => this.close());
  }

  get address(): string {
    return `127.0.0.1:${this.number}`;
  }

  async open(): Promise<void> {
    if (this.server.listening) return;
    await once(this.server.listen(this.number, '127.0.0.1'), 'listening');
    this.number = (this.server.address() as AddressInfo).port;
  }

  async close(): Promise<void> {
    this.hangUp();
    if (this.server.listening) await once(this.server.close(), 'close');
  }

  hangUp(): void {
    for (const socket of this.sockets) socket.destroy();
  }
}

export type Cable = Awaited<ReturnType<typeof layCable>>;

/** Leads to the loopback port of `url`, and has a `url` of its own. */
export async function layCable(t: TestContext, url: string) {
  const target = new URL(url);
  let stalled: { near: Socket; bytes?: Buffer }[] | undefined;
  let ends = 0;

  const port = new Port(t, (near) => {
    const far = connect({ host: '127.0.0.1', port: Number(target.port), noDelay: true });
    near.on('close', () => far.destroy()).pipe(far);
    far.on('data', (bytes) => (stalled ? stalled.push({ near, bytes }) : near.write(bytes)));
    // After an orderly close the sender's system still delivers what is on the way. Only a reset discards it.
    far.on('end', () => (stalled ? stalled.push({ near }) : near.end()));
    far.on('error', () => near.destroy());
    far.on('close', () => (ends += 1));
  });
  await port.open();

  return {
    port,
    url: `${target.protocol}//${port.address}`,
    /** Holds what comes back along the cable, as a network that has stopped for a while. */
    stall: () => void (stalled = []),
    /** All that is held. */
    waiting: () => Buffer.concat((stalled ?? []).flatMap(({ bytes }) => bytes ?? [])).toString(),
    /** How many connections have been closed or reset. */
    ends: () => ends,
    resume(): void {
      for (const { near, bytes } of stalled ?? []) {
        if (near.writable && bytes) near.write(bytes);
        else near.end();
      }
      stalled = undefined;
    },
  };
}
