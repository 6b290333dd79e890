import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import type { Pickup } from '../src/shared/orders';
import { ADDRESS, HOME, northOfHome, openDistrict, standAt, STATION } from './support/district';
import { eventually } from './support/eventually';
import { follow, see, seeGone, tap } from './support/guest';
import { at, OTHER_PHONE } from './support/teaHouse';

test('a bulky pickup is booked into a window without a location, and refunded when nobody comes', async (t) => {
  const windows = [
    { from: '10:00', to: '12:00', capacity: 1 },
    { from: '14:00', to: '16:00', capacity: 2 },
  ];
  const { server, post, openPhone, shoot } = await openDistrict(t, 'zh', { call_out_fee: 2000, windows });
  const page = await openPhone('member');
  await page.context().grantPermissions([]);
  await page.goto('/pickups');
  await page.getByLabel('详细地址').fill(ADDRESS);
  await tap(page, '使用我的位置');
  await see(page, '没能获取您的位置');
  await shoot(page, 'unlocated');
  await tap(page, '不定位，只按地址上门');
  await page.getByRole('switch', { name: '有大件' }).click();
  await tap(page, '今天');
  await tap(page, /^10:00–12:00/);

  const [first] = (await server.call<Schemas['PickupService']>('GET', '/pickup-service')).windows;
  await post('collector', '/pickups', { address: '隔壁', location: HOME, window_id: first?.id });
  await tap(page, '预约上门回收');
  await see(page, '这个时段已经约满');
  await page.getByRole('button', { name: '10:00–12:00 已约满', disabled: true }).waitFor();
  await tap(page, /^14:00–16:00/);
  await shoot(page, 'window');
  await tap(page, '预约上门回收');
  await see(page, '请先支付上门费');
  await see(page, '没有定位，回收员按地址上门');
  await shoot(page, 'fee');
  await tap(page, '支付 ¥20');
  await see(page, '今天 14:00 – 16:00。临近时');

  await server.moveClock(at('14:31'));
  await see(page, '抱歉，没有回收员接单');
  await see(page, '¥20 已原路退回');
  await shoot(page, 'nobody');
  await server.run('check');
});

test('a pin is put on a map in its datum, and the pickup is cancelled', async (t) => {
  const { server, admin, openPhone } = await openDistrict(t, 'en');
  const credit = '<i>Tiles</i> & Co';
  await admin('PUT', 'settings/maps', {
    tile_url: `${server.url}/tiles/{z}/{x}/{y}.png`,
    datum: 'gcj02',
    attribution: credit,
  });
  const page = await openPhone('member');
  const tile = page.waitForRequest(/\/tiles\/16\/\d+\/\d+\.png$/);
  await page.goto('/pickups');
  await tile;
  await see(page, credit);
  await page.getByLabel('Address', { exact: true }).fill(ADDRESS);
  const map = page.getByRole('group', { name: 'Map' });
  await map.click({ position: { x: 80, y: 60 } });
  await page
    .getByRole('img', { name: 'Chosen place' })
    .dragTo(page.getByRole('img', { name: '东城回收站' }), { force: true });
  await tap(page, 'Request a pickup');
  await see(page, 'Looking for a collector nearby');

  // Dropped on the station's pin, which a GCJ-02 map draws 0.0062° east and 0.0014° north of its WGS-84 place.
  const { location } = await admin<Pickup>('GET', new URL(page.url()).pathname.slice(1));
  assert.equal(location?.datum, 'gcj02');
  assert.ok(Math.hypot(location.lng - STATION.lng - 0.0062, location.lat - STATION.lat - 0.0014) < 0.0002);
  await tap(page, 'Cancel pickup');
  await tap(page, 'Yes, cancel');
  await see(page, 'Pickup cancelled');
  await tap(page, 'Ask again');
  await tap(page, `Remove ${ADDRESS}`);
  await seeGone(page, ADDRESS);
});

test('staff answer a dispute, refuse a large payout and decline a large withdrawal', async (t) => {
  const { server, admin, materials, openPhone, weighed, shoot } = await openDistrict(t, 'en');
  const page = await openPhone('member');
  const disputed = await weighed(500);
  await page.goto('/');
  await follow(page, 'Pickup · Weighed');
  await tap(page, 'Something is wrong');
  await page.getByLabel('What is wrong').fill('It was 5 kg');
  await tap(page, 'Send dispute');
  await see(page, 'The shop is looking into it');
  const items = [{ material_id: materials.copper, grams: 5000 }];
  await admin('POST', `orders/${disputed}/approve-payout`, { reason: 'A slip of the finger', items });
  await see(page, '¥225.00 is in your wallet');
  await see(page, 'The shop’s answer: A slip of the finger');
  await shoot(page, 'answered');

  const large = await weighed(90_000, 'The shed');
  await page.goto(`/orders/${large}`);
  await see(page, 'it counts as confirmed at 09:00 tomorrow');
  await server.moveClock(at('09:00', '04'));
  await see(page, '¥4,050.00 awaits approval');
  await admin('POST', `orders/${large}/refuse-payout`, { reason: 'Nothing reached the station' });
  await see(page, 'The payout was refused');

  await page.goto('/wallet');
  await tap(page, 'Withdraw');
  await see(page, 'more than ¥200 needs the shop’s approval');
  await tap(page, 'Withdraw ¥225');
  await see(page, 'Awaiting approval');
  const { items: transfers } = await admin<{ items: { id: string }[] }>('GET', 'transfers');
  await admin('POST', `transfers/${transfers[0]?.id}/reject`, { reason: 'Call us first' });
  await see(page, 'Back in your wallet · Call us first');
  await page.getByRole('region', { name: 'Balance' }).getByText('¥225.00', { exact: true }).waitFor();
  await server.run('check');
});

test('a collector is told why no offers come, and offers lapse, are declined and leave their hands', async (t) => {
  const { server, admin, enrol, openPhone, request, shoot } = await openDistrict(t, 'en');
  const page = await openPhone('collector');
  const position = async () =>
    (await admin<{ items: Schemas['Collector'][] }>('GET', 'collectors')).items.find((one) => one.position)?.position
      ?.location;
  await page.context().grantPermissions([]);
  await page.goto('/work/collector');
  await tap(page, 'Go on duty');
  await see(page, 'Location is refused');
  await shoot(page, 'refused');
  const pretend = page.getByRole('switch', { name: 'pretend I am at the shop' });
  await pretend.click();
  await eventually(async () => assert.deepEqual(await position(), { ...STATION, datum: 'wgs84' }));
  await tap(page, 'Go off duty');
  await pretend.click();
  await tap(page, 'Go on duty');
  await page.route('**/collector/position', (route) => route.abort());
  await standAt(page, northOfHome(300));
  await page.reload();
  await see(page, 'Your position is not getting through');
  await page.unrouteAll();
  await page.reload();
  await see(page, 'Offers nearby will show here');

  await request('Lapses');
  await see(page, '5:00 left');
  await server.moveClock(at('09:04'));
  await see(page, '1:00 left');
  await server.moveClock(at('09:05'));
  await seeGone(page, '300 m away');
  await eventually(async () => assert.ok(await position()));

  await request('Declined');
  await tap(page, 'Decline');
  await seeGone(page, '300 m away');
  await request('Handed back');
  for (const button of ['Accept', 'Hand back', 'Yes, hand it back']) await tap(page, button);
  await see(page, 'Offers nearby will show here');

  const reassigned = await request();
  await tap(page, 'Accept');
  await see(page, ADDRESS);
  await admin('POST', `orders/${reassigned}/assign`, {
    collector_id: await enrol({ name: '李师傅', phone: '13600136000' }),
  });
  await see(page, 'This pickup is not with you');
  assert.equal(await page.getByText(ADDRESS).count(), 0);
  await tap(page, 'Back to offers');
  await tap(page, 'Go off duty');
  await eventually(async () => assert.equal(await position(), undefined));
});

test('a member who is no collector is told so, and a staff sign-in on the same phone is left alone', async (t) => {
  const { server, openPhone, shoot } = await openDistrict(t, 'zh');
  const page = await openPhone();
  await page.goto('/work');
  await shoot(page, 'staff-sign-in');
  await page.evaluate((token) => localStorage.setItem('wuren.staff-token', token), await server.run('token'));
  await page.goto('/work/collector/nowhere');
  await page.getByLabel('手机号', { exact: true }).fill(OTHER_PHONE);
  await shoot(page, 'sign-in');
  for (const button of ['获取验证码', '填入', '登录']) await tap(page, button);
  await see(page, '这个账号还不是回收员');
  await shoot(page, 'unenrolled');
  await tap(page, '退出登录');
  await follow(page, '我是门店员工');
  await page.getByRole('link', { name: '订单' }).waitFor();
});
