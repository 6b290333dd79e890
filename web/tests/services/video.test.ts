// A visit's footage, from a real MediaMTX and from a mock of Frigate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { startFrigate, STREAM } from '../mocks/frigate';
import { Clock, openBusiness, refused, tryTestButton, type Business } from '../support/business';
import { startMediamtx } from '../support/mediamtx';
import { assertHas } from '../support/till';

const DAY_MINUTES = 24 * 60;

const seconds = ({ start, end }: Schemas['Stretch']) => Math.round((Date.parse(end) - Date.parse(start)) / 1000);

/** A visit that lasts for as long as `during` moves the clock. */
async function visit(business: Business, during: () => Promise<void>, space_id?: string) {
  const { server, admin, list, clock } = business;
  const guest = await business.guest();
  const start = new Date(clock.millis - (clock.millis % 60_000));
  const end = new Date(start.getTime() + 3_600_000);
  const { id } = await guest.book({ space_id, start: start.toISOString(), end: end.toISOString() });
  await guest.post(`/orders/${id}/open`, {});
  await during();
  await guest.post(`/orders/${id}/finish`, {});
  return {
    id,
    footage: () => list<Schemas['Footage']>(`orders/${id}/footage`),
    async fetchClip(clip: Schemas['ClipRequest']): Promise<Response> {
      return fetch(server.url + (await admin<Schemas['ClipLink']>('POST', `orders/${id}/clips`, clip)).path);
    },
  };
}

test('MediaMTX, recording a test pattern', async (t) => {
  const mediamtx = await startMediamtx(t);
  const clock = new Clock();
  // The recorder keeps real time.
  clock.millis = Date.now();
  const business = await openBusiness(t, {}, { clock });
  const { server, admin, list, wait, openAlerts, shopId } = business;
  const account = await business.connect(t, mediamtx.setup);
  const addCamera = (stream: string, space_ids: string[] = []) =>
    admin('POST', 'cameras', { shop_id: shopId, name: stream, account_id: account.id, stream, space_ids });
  const camera_id = (await addCamera('hall')).id;
  const catchUp = () => wait({ seconds: (Date.now() - clock.millis) / 1000 });

  await t.test('the test button finds a wrong password, and a server that is no recorder', () =>
    tryTestButton(account, [
      [{ password: 'other' }, 'password'],
      [{ url: `${server.url}/api/v1` }, 'url'],
    ]),
  );

  await catchUp();
  const whole = await visit(business, () => mediamtx.record('hall', 4).then(catchUp));

  await t.test('a visit plays and downloads from its order, and the journal says who asked', async () => {
    const [stretch] = (await whole.footage())[0]?.recorded ?? [];
    assert.ok(stretch && seconds(stretch) >= 3, JSON.stringify(stretch));
    const played = await whole.fetchClip({ camera_id, ...stretch });
    assert.equal(played.headers.get('content-type'), 'video/mp4');
    const { width, frames } = await mediamtx.probe(Buffer.from(await played.arrayBuffer()));
    assert.ok(width === 160 && frames >= 30, `${frames} frames of width ${width}`);

    const saved = await whole.fetchClip({ camera_id, ...stretch, download: true });
    assert.match(saved.headers.get('content-disposition') ?? '', /^attachment; filename="\d+-hall-\d+\.mp4"$/);
    assert.equal((await fetch(`${saved.url.slice(0, -8)}00000000`)).status, 401);
    const journal = await list<Schemas['JournalEntry']>(`orders/${whole.id}/journal`);
    const looks = journal.filter(({ actor }) => actor.startsWith('staff:')).map(({ event }) => event);
    assert.deepEqual(looks, ['footage_played', 'footage_downloaded']);
    await refused(whole.fetchClip({ camera_id, start: clock.in(-60), end: stretch.end }), 422, 'start');
  });

  await t.test('a visit that was not recorded raises an alert for each camera that covers it', async () => {
    const room = await business.addRoom();
    await addCamera('unplugged', [room]);
    const missed = await visit(business, () => wait({ minutes: 10 }), room);
    await wait({ minutes: 40 });
    const alerts = (await openAlerts('footage_gap')).map(({ order_id, place }) => `${order_id} ${place}`);
    assert.deepEqual(alerts.sort(), [`${missed.id} hall`, `${missed.id} unplugged`]);
    const gap = (await missed.footage())[0]?.gaps.at(-1);
    assert.ok(gap && seconds(gap) >= 600);
    assert.equal((await missed.fetchClip({ camera_id, start: clock.in(-45), end: clock.in(-44) })).status, 404);
  });

  await t.test('footage that goes before 90 days raises an alert', async () => {
    await wait({ minutes: 2 * DAY_MINUTES });
    assert.deepEqual(await openAlerts('retention_short'), []);
    mediamtx.deleteFootage('hall');
    await wait({ minutes: 30 });
    assertHas((await openAlerts('retention_short'))[0], { place: 'hall' });
    assert.deepEqual(await openAlerts('service_failed'), []);
  });

  await business.check();
});

test('Frigate', async (t) => {
  const [frigate, business] = [await startFrigate(t), await openBusiness(t)];
  const { admin, wait, clock, openAlerts, shopId } = business;
  const account = await business.connect(t, frigate.setup);
  const camera = { shop_id: shopId, name: '大门', account_id: account.id, stream: STREAM };
  const camera_id = (await admin('POST', 'cameras', camera)).id;
  const at = (minutes: number) => Date.parse(clock.in(minutes));

  await t.test('the test button finds a wrong password', () =>
    tryTestButton(account, [[{ password: 'other' }, 'password']]),
  );

  await t.test('a stream’s name cannot reach another part of the API', () =>
    refused(admin('POST', 'cameras', { ...camera, stream: '../config' }), 422, 'stream'),
  );

  await t.test('its files are joined, and a gap is found even if the recorder was down at first', async () => {
    frigate.state.recorded = [
      [at(-60), at(10)],
      [at(13), at(60)],
    ];
    const { id, footage, fetchClip } = await visit(business, () => wait({ minutes: 20 }));
    frigate.fail('error', 'recordings', 2);
    assertHas((await footage())[0], { reachable: false });
    await wait({ minutes: 10 });
    assert.deepEqual([(await openAlerts('footage_gap')).length, (await openAlerts('service_failed')).length], [0, 1]);

    frigate.state.token = crypto.randomUUID();
    await wait({ minutes: 30 });
    assertHas((await openAlerts('footage_gap'))[0], { order_id: id });
    const { recorded = [], gaps = [] } = (await footage())[0] ?? {};
    assert.deepEqual([recorded.map(seconds), gaps.map(seconds)], [[720, 540], [180]]);
    assert.equal(
      await (await fetchClip({ camera_id, start: clock.in(-60), end: clock.in(-59) })).text(),
      'clip of 60 seconds',
    );
  });

  await t.test('89 days are too few, and 90 are enough', async () => {
    await wait({ minutes: 100 * DAY_MINUTES - 30 });
    for (const [days, alerts] of [
      [89, 1],
      [90, 0],
    ] as const) {
      frigate.state.recorded = [[at(30 - days * DAY_MINUTES), at(30)]];
      await wait({ minutes: 30 });
      assert.equal((await openAlerts('retention_short')).length, alerts);
    }
  });

  await business.check();
});
