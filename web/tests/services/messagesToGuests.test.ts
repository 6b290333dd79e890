import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import type { Loan } from '../../src/shared/orders';
import { SMS_SETUP, startAliyunSms } from '../mocks/aliyunSms';
import { startWechatApps, WECHAT_SETUP, type WechatApp } from '../mocks/wechatApps';
import { openBusiness, ROOM, SHOP, type Guest } from '../support/business';
import { connectDevice } from '../support/device';
import { eventually } from '../support/eventually';

const PUBLIC_URL = 'https://tea.example';
const DAY = 24 * 60;

/** WeChat refuses a template with an empty value, so each topic asks only for the variables that it has. */
const KEYS = { shop: 'thing1', item: 'thing2', time: 'time3', amount: 'amount4', code: 'number5' };
const TOPICS = {
  booking_confirmed: ['shop', 'item', 'time'],
  starting_soon: ['item', 'time'],
  ending_soon: ['item', 'time'],
  overtime_begun: ['item', 'time'],
  shortfall: ['shop', 'amount'],
  refund: ['shop', 'amount'],
  pickup_code: ['item', 'code', 'time'],
  reservation_lapsed: ['item'],
  book_due: ['item', 'time'],
  book_overdue: ['item', 'time'],
  collector_coming: ['shop', 'item'],
} satisfies Record<Schemas['GuestTopic'], (keyof typeof KEYS)[]>;
type Topic = keyof typeof TOPICS;

/** The template's id is the topic. */
function template(topic: Topic) {
  const fields = TOPICS[topic].map((value) => ({ key: KEYS[value], value: String(value) }));
  return { topic, id: topic, fields: [...fields, { key: 'character_string9', value: 'order' }] };
}
const keysOf = ({ fields }: ReturnType<typeof template>) => fields.map(({ key }) => key);

test('messages to guests', async (t) => {
  const [wechat, sms] = [await startWechatApps(t), await startAliyunSms(t)];
  const business = await openBusiness(t, { wechat, 'aliyun-sms': sms });
  const { server, admin, list, shopId, connect, wait, check } = business;
  await admin('PUT', 'settings/brand', { public_url: PUBLIC_URL, verification_files: [] });

  const templates = Object.keys(TOPICS).map((topic) => template(topic as Topic));
  const confirmation = template('booking_confirmed');
  for (const each of templates) wechat.templates.set(each.id, keysOf(each));
  sms.templates.set(confirmation.id, keysOf(confirmation));
  await connect(t, { ...WECHAT_SETUP.official, templates });
  await connect(t, { ...WECHAT_SETUP.mini_program, templates: [confirmation] });
  await connect(t, { ...SMS_SETUP, templates: [confirmation] });

  /** A new member, whom WeChat knows by their phone number. */
  async function guestIn(...apps: WechatApp[]): Promise<Guest> {
    const guest = await business.guest();
    for (const app of apps) await guest.post('/auth/wechat', { app, code: wechat.code(app, guest.phone) });
    return guest;
  }
  async function follower(): Promise<Guest> {
    const guest = await guestIn('official');
    wechat.followers.add(guest.phone);
    return guest;
  }
  /** Lets time pass, and takes what the guest has been sent since the last look. */
  async function inbox({ phone }: Guest, time?: Parameters<typeof wait>[0]) {
    await wait(time);
    const inWechat = wechat.sent.splice(0).filter(({ user }) => user === phone);
    const bySms = sms.sent.splice(0).filter((each) => each.phone === phone);
    return [...inWechat, ...bySms.map((each) => ({ ...each, app: 'sms', link: undefined }))];
  }
  async function expectOne(guest: Guest, minutes: number, topic: Topic, values: Record<string, RegExp> = {}) {
    const messages = await inbox(guest, { minutes });
    assert.deepEqual(
      messages.map(({ template }) => template),
      [topic],
    );
    for (const [name, pattern] of Object.entries(values))
      assert.match(messages[0]?.values[KEYS[name as keyof typeof KEYS]] ?? '', pattern);
    return messages[0];
  }
  const expectNone = async (guest: Guest, minutes: number) => assert.deepEqual(await inbox(guest, { minutes }), []);
  const channels = async (...look: Parameters<typeof inbox>) => (await inbox(...look)).map(({ app }) => app);
  const deliveryFor = async (order: { id: string }) =>
    (await list<Schemas['Delivery']>('deliveries')).find(({ order_id }) => order_id === order.id);

  await t.test('a visit, from its booking to its shortfall and a refund', async () => {
    const guest = await follower();
    const order = await guest.hold({ startsIn: 60, minutes: 120 });
    await expectNone(guest, 0);
    await guest.pay(order);
    const booked = { shop: RegExp(SHOP), item: RegExp(ROOM), time: /2026.11.0?3.* 10:00/ };
    const confirmed = await expectOne(guest, 0, 'booking_confirmed', booked);
    assert.equal(confirmed?.link, `${PUBLIC_URL}/orders/${order.id}`);
    assert.equal(confirmed.values.character_string9, order.number);

    await expectNone(guest, 29);
    await expectOne(guest, 1, 'starting_soon', { time: /10:00/ });
    await expectNone(guest, 30);
    await guest.post(`/orders/${order.id}/open`, {});
    await expectOne(guest, 90, 'ending_soon', { time: /12:00/ });
    await inbox(guest, { minutes: 25 });
    await expectOne(guest, 6, 'overtime_begun');
    await expectNone(guest, 9);
    await guest.post(`/orders/${order.id}/finish`);
    await expectOne(guest, 0, 'shortfall', { amount: /\b10\.00/ });
    await guest.pay(order);
    await expectNone(guest, 0);
    await admin('POST', `orders/${order.id}/refund`, { amount: 1990, reason: '空调不够暖' });
    await expectOne(guest, 0, 'refund', { amount: /\b19\.90/ });
  });

  await t.test('the reminder follows a changed start, and a cancelled booking has none', async () => {
    const guest = await follower();
    const [moved, cancelled] = [await guest.book(), await guest.book()];
    const [start, end] = [business.clock.in(240), business.clock.in(300)];
    await guest.post(`/orders/${moved.id}/change`, { space_id: moved.space_id, start, end });
    await guest.post(`/orders/${cancelled.id}/cancel`);
    await inbox(guest);
    await expectNone(guest, 150);
    await expectOne(guest, 60, 'starting_soon');
  });

  await t.test('a loan, from its pickup code to being overdue', async (t) => {
    const controller = { shop_id: shopId, name: '书柜控制器', driver: 'wuren' };
    const login = await admin<Schemas['Device']>('POST', 'devices', controller);
    const cabinet = { shop_id: shopId, name: '东门书柜', cells: 4, device_id: login.id, sensing: 'door' };
    const { id: cabinet_id } = await admin('POST', 'cabinets', { ...cabinet, location: { lat: 30.28, lng: 120.14 } });
    const { id: title_id } = await admin('POST', 'titles', { title: '红楼梦' });
    await admin('POST', 'copies', { title_id, cabinet_id, cell: 1 });
    const device = await connectDevice(t, server, login);
    const guest = await follower();

    const lapsing = await guest.post<Loan>('/loans', { title_id, cabinet_id });
    await expectOne(guest, 0, 'pickup_code', { item: /红楼梦/, code: RegExp(`^${lapsing.pickup_code}$`) });
    await expectOne(guest, 31, 'reservation_lapsed', { item: /红楼梦/ });

    await device.report('heartbeat');
    const loan = await guest.post<Loan>('/loans', { title_id, cabinet_id });
    await expectOne(guest, 0, 'pickup_code');
    await guest.post(`/orders/${loan.id}/open`, {});
    await eventually(() => assert.ok(device.actionsOn(1).includes('open')));
    await device.report('door_opened', { channel: 1 });
    await device.report('door_closed', { channel: 1 });
    await expectOne(guest, 6 * DAY, 'book_due', { item: /红楼梦/, time: /11.10/ });
    await expectOne(guest, DAY + 1, 'book_overdue', { item: /红楼梦/, time: /11.10/ });
  });

  await t.test('a collector on the way', async () => {
    const location = { lat: 30.28, lng: 120.14 };
    const station = await admin('POST', 'shops', { name: '东城回收站', timezone: 'Asia/Shanghai', location });
    const collector = await admin('POST', 'collectors', { shop_id: station.id, name: '王师傅', phone: '13700137000' });
    const guest = await follower();
    const pickup = await guest.post('/pickups', { address: '文三路 90 号', location });
    await expectNone(guest, 0);
    await admin('POST', `orders/${pickup.id}/assign`, { collector_id: collector.id });
    await expectOne(guest, 0, 'collector_coming', { shop: /东城回收站/, item: /王师傅/ });
  });

  await t.test('the official account comes first, then the mini-program while it has consent, then SMS', async () => {
    const guest = await guestIn('official', 'mini_program');
    wechat.followers.add(guest.phone);
    wechat.consent(guest.phone, confirmation.id);
    await guest.book();
    assert.deepEqual(await channels(guest), ['official']);

    wechat.followers.delete(guest.phone);
    const order = await guest.book();
    const [subscribed, ...others] = await inbox(guest);
    assert.deepEqual([subscribed?.app, others], ['mini_program', []]);
    assert.ok(subscribed?.link?.includes(order.id));

    await guest.book();
    assert.deepEqual(await channels(guest), ['sms']);
  });

  await t.test('the mini-program learns which templates to ask consent for', async () => {
    const { items } = await server.call<{ items: object[] }>('GET', '/message-templates');
    assert.deepEqual(items, [{ topic: confirmation.topic, id: confirmation.id }]);
  });

  await t.test('a long name is cut to what each service takes', async () => {
    const name = `"观山"🍵${'听雨'.repeat(40)}`;
    for (const guest of [await follower(), await guestIn()]) {
      await guest.book({ space_id: await business.addRoom(await business.addShop(guest.phone), name) });
      await expectOne(guest, 0, 'booking_confirmed', { item: /^"观山"🍵听雨/ });
    }
  });

  await t.test('the access token is kept until WeChat refuses it', async () => {
    const guest = await follower();
    const before = wechat.seen('stable_token').length;
    wechat.expireTokens();
    for (const round of [1, 2]) {
      await guest.book();
      assert.deepEqual(await channels(guest), ['official'], `round ${round}`);
    }
    assert.equal(wechat.seen('stable_token').length, before + 1);
  });

  await t.test('when WeChat is down, the message still arrives once', async () => {
    const guest = await follower();
    wechat.fail('error', '/message/', Infinity);
    const order = await guest.book();
    const arrived = [];
    for (const seconds of [0, 10, 60, 300, 50]) arrived.push(...(await channels(guest, { seconds })));
    wechat.recover();
    assert.deepEqual(arrived, ['sms']);
    assert.equal((await deliveryFor(order))?.state, 'sent');
  });

  await t.test('an SMS whose answer is lost is not sent again', async () => {
    const guest = await guestIn();
    sms.fail('drop');
    const order = await guest.book();
    assert.deepEqual(await channels(guest), ['sms']);
    await expectNone(guest, 10);
    assert.equal((await deliveryFor(order))?.state, 'failed');
  });

  await t.test('the log says why a message failed, and the owner can send it again', async () => {
    const guest = await guestIn();
    sms.throttled.add(guest.phone);
    const order = await guest.book();
    for (const minutes of [0, 1, 1, 5]) await expectNone(guest, minutes);
    const delivery = await deliveryFor(order);
    assert.deepEqual([delivery?.audience, delivery?.topic, delivery?.state], ['guest', 'booking_confirmed', 'failed']);
    assert.match(delivery?.error ?? '', /BUSINESS_LIMIT_CONTROL/);

    sms.throttled.clear();
    await admin('POST', `deliveries/${delivery?.id}/retry`);
    assert.deepEqual(await channels(guest), ['sms']);
  });

  await check();
});
