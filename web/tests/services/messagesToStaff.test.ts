import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test, type TestContext } from 'node:test';
import { SMS_SETUP, startAliyunSms } from '../mocks/aliyunSms';
import { REMOVED, ROBOTS, robotSetup, signDingtalk, signFeishu, startRobots, type Robot } from '../mocks/robots';
import { openBusiness, refused, ROOM, SHOP, tryTestButton } from '../support/business';

test('the robots’ mock gives the known signatures', () => {
  assert.equal(signDingtalk('1700000000000'), 'aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g=');
  assert.equal(signFeishu('1700000000'), 'G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=');
});

test('messages to staff', async (t) => {
  const [robots, sms] = [await startRobots(t), await startAliyunSms(t)];
  const business = await openBusiness(t, { wecom: robots, dingtalk: robots, feishu: robots, 'aliyun-sms': sms });
  const { admin, connect, guest, wait, openAlerts, check } = business;
  await connect(t, { ...SMS_SETUP, staff_template: 'SMS_STAFF' });

  async function group(t: TestContext, topics: string[], { robot = 'wecom' as Robot, after = 0, shop = '' } = {}) {
    const name = randomUUID();
    const account = await connect(t, { ...robotSetup(robot, name), topics, after_minutes: after }, shop || undefined);
    const read = async (time?: Parameters<typeof wait>[0]) => (await wait(time), robots.textsIn(name));
    return { ...account, name, read };
  }
  /** A guest who is in a room now. */
  async function visit(space_id?: string) {
    const member = await guest();
    const order = await member.book({ startsIn: 0, minutes: 600, space_id });
    const act = (action: string, body?: object) => member.post(`/orders/${order.id}/${action}`, body);
    await act('open', {});
    return { order, act };
  }
  async function breakKettle(space_id?: string) {
    const { order, act } = await visit(space_id);
    await act('report', { problem: 'broken', note: '烧水壶坏了' });
    return (await openAlerts('room_broken')).find(({ order_id }) => order_id === order.id);
  }

  await t.test('each topic reaches those who chose it, and nobody else', async (t) => {
    const topics = ['alert', 'new_order', 'cleaning', 'service_call', 'dispute', 'refund_failed'];
    const groups = await Promise.all(topics.map((topic) => group(t, [topic])));
    const counts = topics.map(() => 0);
    async function expectOnly(topic: string, ...words: string[]): Promise<void> {
      const texts = await Promise.all(groups.map(({ read }) => read()));
      const index = topics.indexOf(topic);
      counts[index] = (counts[index] ?? 0) + 1;
      assert.deepEqual(
        texts.map(({ length }) => length),
        counts,
        JSON.stringify(texts),
      );
      const text = texts[index]?.at(-1) ?? '';
      for (const word of words) assert.ok(text.includes(word), `${word} is not in: ${text}`);
      assert.doesNotMatch(text, /room_broken|service_called|pickup_disputed|refund_failed/);
    }

    await (await guest()).hold();
    const { order, act } = await visit();
    await expectOnly('new_order', SHOP, order.number, '400.00');
    await act('call-service', { note: '请加热水' });
    await expectOnly('service_call', SHOP, ROOM, '请加热水');
    await act('report', { problem: 'broken', note: '烧水壶坏了' });
    await expectOnly('alert', SHOP, ROOM, '烧水壶坏了');
    await act('finish');
    await expectOnly('cleaning', SHOP, ROOM);
  });

  await t.test('a disputed weighing is a dispute', async (t) => {
    const [disputes, alerts] = [await group(t, ['dispute']), await group(t, ['alert'])];
    const [household, collector] = [await guest(), await guest()];
    const location = { lat: 30.28, lng: 120.14 };
    const station = await admin('POST', 'shops', { name: '东城回收站', timezone: 'Asia/Shanghai', location });
    const enrolled = await admin('POST', 'collectors', { shop_id: station.id, name: '王师傅', phone: collector.phone });
    const paper = await admin('POST', 'materials', { name: '纸箱', price_per_kg: 120 });
    const { id } = await household.post('/pickups', { address: '文三路 90 号', location });
    await admin('POST', `orders/${id}/assign`, { collector_id: enrolled.id });
    await collector.post(`/orders/${id}/weigh`, { items: [{ material_id: paper.id, grams: 5000 }] });
    await household.post(`/orders/${id}/dispute`, { reason: '少称了两斤' });
    assert.match((await disputes.read()).join(), /东城回收站[^]*少称了两斤/);
    assert.deepEqual(await alerts.read(), []);
  });

  for (const robot of ROBOTS) {
    await t.test(`${robot} gets a guest’s words as text that fits, and that calls nobody`, async (t) => {
      const { read } = await group(t, ['service_call'], { robot });
      const words = '"},"msgtype":"markdown" [领红包](x) <at user_id="all">所有人</at> <@all>';
      await (await visit()).act('call-service', { note: words + '🍵'.repeat(1900) });
      const [text = '', ...others] = await read();
      assert.deepEqual(others, []);
      assert.ok(text.includes('"},"msgtype":"markdown" [领红包](x)'), text);
      // Feishu and WeCom read these even in plain text.
      assert.doesNotMatch(text, /<at |<@/);
    });

    await t.test(`${robot}’s test button posts to the group, or says what is wrong`, async (t) => {
      const account = await group(t, ['alert'], { robot });
      await tryTestButton(account, [[robotSetup(robot, REMOVED), 'url']]);
      assert.equal((await account.read()).length, 1);
      if (robot !== 'wecom') await tryTestButton(account, [[{ secret: 'SECwrong' }, 'secret']]);
      await refused(account.change({ url: robots.url }), 422, 'setup.url');
      assert.ok(!JSON.stringify(await business.list('service-accounts')).includes(account.name));
    });
  }

  await t.test('SMS goes to each phone on the list', async (t) => {
    const phones = ['13600000001', '13600000002'];
    const account = await connect(t, { service: 'staff_sms', phones, topics: ['alert'], after_minutes: 0 });
    await breakKettle();
    await wait();
    const sent = sms.sent.splice(0).map(({ phone, template, values }) => [phone, template, values.shop]);
    assert.deepEqual(
      sent.sort(),
      phones.map((phone) => [phone, 'SMS_STAFF', SHOP]),
    );

    assert.equal((await account.test()).ok, true);
    assert.equal(sms.sent.length, phones.length);
    sms.templates.delete('SMS_STAFF');
    assert.equal((await account.test()).ok, false);
  });

  await t.test('a shop’s group hears of that shop, and the installation’s of all', async (t) => {
    const shop = await business.addShop('湖滨店');
    const [local, head] = [await group(t, ['alert'], { shop }), await group(t, ['alert'])];
    await breakKettle();
    assert.deepEqual(await local.read(), []);
    await breakKettle(await business.addRoom(shop));
    assert.match((await local.read()).join(), /湖滨店/);
    assert.equal((await head.read()).length, 2);
  });

  await t.test('an alert escalates only if nobody has acknowledged or resolved it', async (t) => {
    const [desk, owner] = [await group(t, ['alert']), await group(t, ['alert'], { after: 10 })];
    const [ignored, acknowledged, resolved] = [await breakKettle(), await breakKettle(), await breakKettle()];
    assert.equal((await desk.read()).length, 3);
    assert.deepEqual(await owner.read({ minutes: 9 }), []);
    await admin('POST', `alerts/${acknowledged?.id}/acknowledge`);
    await admin('POST', `alerts/${resolved?.id}/resolve`);
    assert.ok((await openAlerts('room_broken')).find(({ id }) => id === acknowledged?.id)?.acknowledged_at);

    const [text, ...others] = await owner.read({ minutes: 1 });
    assert.ok(ignored?.place && text?.includes(ignored.place));
    assert.deepEqual(others, []);
    const states = (await owner.deliveries()).map(({ state }) => state);
    assert.deepEqual(states, ['withdrawn', 'withdrawn', 'sent']);
  });

  await t.test('a robot that was down is tried again', async (t) => {
    const { read } = await group(t, ['alert']);
    robots.fail('error', '', 2);
    await breakKettle();
    assert.deepEqual([await read(), await read({ seconds: 10 }), await read({ seconds: 59 })], [[], [], []]);
    assert.equal((await read({ seconds: 1 })).length, 1);
    await wait({ seconds: 50 });
  });

  await t.test('a robot that is gone raises one alert, which the other groups hear', async (t) => {
    const [gone, other] = [await group(t, ['alert']), await group(t, ['alert'], { robot: 'feishu' })];
    await gone.change(robotSetup('wecom', REMOVED));
    await breakKettle();
    for (const minutes of [0, 1, 1, 5, 1, 1, 5, 1]) await wait({ minutes });
    assert.equal((await openAlerts('service_failed')).length, 1);
    assert.equal((await other.read()).length, 2);
    for (const { state } of await gone.deliveries()) assert.equal(state, 'failed');
  });

  await check();
});
