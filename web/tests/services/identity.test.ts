// Names through Tencent FaceID, and faces at the door through Tencent and CompreFace.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { startCompreface } from '../mocks/compreface';
import { startFrigate, STREAM } from '../mocks/frigate';
import { FACEID_SETUP, startTencentFaceid } from '../mocks/tencentFaceid';
import { openBusiness, refused, tryTestButton, type Business, type Guest } from '../support/business';
import { ADULT, MINOR, photoOf, type Face } from '../support/faces';
import { assertHas } from '../support/till';

const ALL = { real_name: true, no_minors: true, face_check: true };

async function openGuardedShop(t: TestContext) {
  const faceid = await startTencentFaceid(t);
  const business = await openBusiness(t, { 'tencent-faceid': faceid });
  await business.admin('PUT', `shops/${business.shopId}/safeguards`, { usual: ALL });
  return { ...business, faceid };
}

/** A guest with a booking that has begun. */
async function atTheDoor({ server }: Business, guest: Guest) {
  const { id } = await guest.book({ startsIn: 0 });
  const check = (path: string, more = {}) =>
    guest.post<Schemas['DoorCheck']>(`/door-checks/${path}`, { order_id: id, ...more });
  return {
    id,
    check,
    open: () => guest.post(`/orders/${id}/open`, {}),
    show: (face: Face) => check('face', { photo: photoOf(face) }),
    consent: (method: 'PUT' | 'DELETE', body?: object) =>
      server.call(method, '/me/face-consent', { token: guest.token, body }),
  };
}

test('Tencent FaceID', async (t) => {
  const business = await openGuardedShop(t);
  const { server, faceid, shopId, connect, openAlerts } = business;
  const account = await connect(t, FACEID_SETUP);
  const give = (guest: Guest, identity: object) =>
    guest.post<Schemas['OwnIdentity']>('/me/identity', { shop_id: shopId, ...identity });

  await t.test('the test button finds each wrong key', () =>
    tryTestButton(account, [
      [{ secret_id: 'AKIDother' }, 'secret_id'],
      [{ secret_key: 'other' }, 'secret_key'],
    ]),
  );

  await t.test('it verifies a name at once, and a minor is then refused', async () => {
    const [guest, asked] = [await business.guest({ verified: false }), faceid.requests.length];
    await refused(give(guest, { ...MINOR, number: '110105201206010015' }), 422, 'number');
    assert.equal(faceid.requests.length, asked, 'A wrong checksum costs no call.');
    await refused(give(guest, { ...MINOR, name: '别人' }), 422, 'identity_mismatch');
    assertHas(await give(guest, MINOR), { verified: true });
    await refused(guest.hold(), 403, 'minor');
    assert.ok(!(await server.stored()).includes(MINOR.number) && !server.output().includes(MINOR.number));
  });

  await t.test('staff take over when it has no record, or fails', async () => {
    const guest = await business.guest({ verified: false });
    await refused(give(guest, { name: '无名', number: '360426199101010071' }), 422, 'photo_needed');
    faceid.fail('error');
    assertHas(await give(guest, { ...ADULT, photo: photoOf('guest') }), { verified: false });
    assert.equal((await openAlerts('identity_submitted')).length, 1);
    assert.equal((await openAlerts('service_failed')).length, 1);
  });

  await t.test('the door opens only after a face has matched, and only with consent', async () => {
    const guest = await business.guest({ verified: false });
    await give(guest, { ...ADULT, number: ADULT.number.toLowerCase() });
    const door = await atTheDoor(business, guest);
    const asked = faceid.requests.length;
    await refused(door.show('guest'), 409, 'consent_required');
    await door.consent('PUT', {});
    await door.consent('DELETE');
    // This agrees only to checks on the owner's own machine.
    await door.consent('PUT', { portrait: photoOf('guest') });
    await refused(door.show('guest'), 409, 'consent_required');
    assert.equal(faceid.requests.length, asked, 'No face leaves without consent.');

    await door.consent('PUT', {});
    await refused(door.check('face'), 422, 'photo_needed');
    await refused(door.show('wall'), 422, 'face_unclear');
    assertHas(await door.show('stranger'), { barrier: 'face', clearance: 'mismatch' });
    assertHas((await openAlerts('face_mismatch'))[0], { order_id: door.id });
    faceid.fail('drop');
    await refused(door.show('guest'), 503, 'service_unavailable');
    await refused(door.open(), 403, 'face_check_required');

    assertHas(await door.show('guest'), { barrier: null, clearance: 'face' });
    assertHas(await door.open(), { state: 'in_progress' });
    const { ImageBase64 } = JSON.parse(faceid.requests.at(-1)?.body ?? '') as { ImageBase64: string };
    const stored = await server.stored();
    for (const form of [Buffer.from(ImageBase64, 'base64'), ImageBase64.slice(0, 60)])
      assert.ok(!stored.includes(form));
  });

  await business.check();
});

test('CompreFace', async (t) => {
  const business = await openGuardedShop(t);
  const { admin, list, connect, openAlerts, shopId } = business;
  const compreface = await startCompreface(t);
  const account = await connect(t, compreface.setup);
  const guest = await business.guest();

  async function approve(): Promise<void> {
    const [request] = await list<Schemas['EntryRequest']>('entry-requests');
    await admin('POST', `entry-requests/${request?.id}/approve`, {});
  }

  await t.test('the test button finds a wrong key', () => tryTestButton(account, [[{ api_key: 'other' }, 'api_key']]));

  await t.test('a portrait counts once staff have confirmed it', async () => {
    const door = await atTheDoor(business, guest);
    assertHas(await door.check('view'), { face_obstacle: 'portrait' });
    await door.consent('PUT', { portrait: photoOf('guest') });
    await refused(door.show('guest'), 409, 'face_check_unavailable');
    await door.check('staff');
    const [request] = await list<Schemas['EntryRequest']>('entry-requests');
    assert.ok((await admin<Schemas['EntryPortrait']>('GET', `entry-requests/${request?.id}/portrait`)).portrait);
    await approve();
    assertHas(await (await atTheDoor(business, guest)).show('guest'), { barrier: null });
  });

  await t.test('after three mismatches only staff can help', async () => {
    const door = await atTheDoor(business, guest);
    for (const may_show_face of [true, true, false]) assertHas(await door.show('stranger'), { may_show_face });
    await refused(door.show('guest'), 409, 'face_check_unavailable');
    await door.check('staff');
    await approve();
    assertHas(await door.open(), { state: 'in_progress' });
    assert.deepEqual(await openAlerts('face_mismatch'), []);
  });

  await t.test('the door’s camera passes a guest, but not one who brings a child', async () => {
    const frigate = await startFrigate(t);
    const account_id = (await connect(t, frigate.setup)).id;
    await admin('POST', 'cameras', { shop_id: shopId, name: '大门', account_id, stream: STREAM, checks_faces: true });
    const [alone, withChild] = [await atTheDoor(business, guest), await atTheDoor(business, guest)];
    frigate.state.sees = 'guest';
    assertHas(await alone.check('face'), { barrier: null, has_camera: true });
    frigate.state.sees = 'guestWithChild';
    assertHas(await withChild.check('face'), { barrier: 'face', clearance: 'suspected_minor', may_show_face: false });
    assertHas((await openAlerts('suspected_minor'))[0], { order_id: withChild.id });
    await refused(withChild.open(), 403, 'face_check_required');
  });

  await t.test('a new portrait has to be confirmed again', async () => {
    const door = await atTheDoor(business, guest);
    await door.consent('PUT', { portrait: photoOf('stranger') });
    await refused(door.show('stranger'), 409, 'face_check_unavailable');
  });

  await business.check();
});
