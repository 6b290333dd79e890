// A real MediaMTX on loopback, and ffmpeg as its camera.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { promisify } from 'node:util';
import { eventually } from './eventually';
import { freeAddresses } from './ports';

const LOGIN = { username: 'wuren', password: 'playback-password' };
const run = promisify(execFile);

export async function startMediamtx(t: TestContext) {
  const folder = mkdtempSync(join(tmpdir(), 'wuren-mediamtx-'));
  const [rtspAddress, playbackAddress] = await freeAddresses(2);
  const settings = {
    ...{ rtmp: false, hls: false, webrtc: false, srt: false },
    ...{ rtspAddress, rtspTransports: ['tcp'], playback: true, playbackAddress },
    authInternalUsers: [
      { user: 'any', permissions: [{ action: 'publish' }] },
      { user: LOGIN.username, pass: LOGIN.password, permissions: [{ action: 'playback' }] },
    ],
    pathDefaults: { record: true, recordPath: join(folder, 'footage/%path/%Y-%m-%d_%H-%M-%S-%f') },
    paths: { hall: {}, unplugged: {} },
  };
  writeFileSync(join(folder, 'mediamtx.yml'), JSON.stringify(settings));
  const child = spawn('mediamtx', ['mediamtx.yml'], { cwd: folder });
  await once(child, 'spawn').catch(() =>
    assert.fail('This needs `mediamtx` on PATH. scripts/test-services installs it.'),
  );
  const closed = once(child, 'close');
  t.after(async () => {
    child.kill('SIGKILL');
    await closed;
    rmSync(folder, { recursive: true });
  });
  let output = '';
  child.stdout.on('data', (chunk: Buffer) => (output += chunk));
  await eventually(() => assert.match(output, /\[RTSP\] (listener opened|started)/));

  return {
    setup: { service: 'mediamtx', url: `http://${playbackAddress}`, ...LOGIN },
    /** Takes as long as it records. */
    async record(stream: string, seconds: number): Promise<void> {
      const pattern = ['-re', '-f', 'lavfi', '-i', `testsrc=size=160x120:rate=10:duration=${seconds}`];
      const video = [
        '-c:v',
        'libx264',
        '-preset',
        'ultrafast',
        '-tune',
        'zerolatency',
        '-pix_fmt',
        'yuv420p',
        '-g',
        '5',
      ];
      await run('ffmpeg', [
        ...pattern,
        ...video,
        '-rtsp_transport',
        'tcp',
        '-f',
        'rtsp',
        `rtsp://${rtspAddress}/${stream}`,
      ]);
    },
    /** As its own retention would. */
    deleteFootage: (stream: string) => rmSync(join(folder, 'footage', stream), { recursive: true }),
    /** Decodes an MP4. */
    async probe(clip: Buffer): Promise<{ width: number; frames: number }> {
      writeFileSync(join(folder, 'clip.mp4'), clip);
      const asked = ['-count_frames', '-show_entries', 'stream=width,nb_read_frames', '-of', 'csv=p=0'];
      const [width, frames] = (await run('ffprobe', [...asked, join(folder, 'clip.mp4')])).stdout.split(',');
      return { width: Number(width), frames: Number(frames) };
    },
  };
}
