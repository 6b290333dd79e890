import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { SMS_SETUP, startAliyunSms, UNAPPROVED } from '../mocks/aliyunSms';
import { startWechatApps, WECHAT_SETUP, type WechatApp } from '../mocks/wechatApps';
import { openBusiness, refused, tryTestButton } from '../support/business';

type Credential = Schemas['Credential'];

test('signing in by SMS, on a server that is no sandbox', async (t) => {
  const sms = await startAliyunSms(t);
  const { server, connect, list, check } = await openBusiness(t, { 'aliyun-sms': sms }, { real: true });
  const ask = (phone: string) => server.call<Schemas['SentCode']>('POST', '/auth/codes', { body: { phone } });
  const signIn = (phone: string, code: string) =>
    server.call<Credential>('POST', '/auth/member-tokens', { body: { phone, code } });

  await t.test('nobody can until there is an account', () => refused(ask('13800000001'), 409, 'sign_in_unavailable'));
  const account = await connect(t, SMS_SETUP);

  await t.test('the code goes only to the phone, and works once', async () => {
    const phone = '13800000002';
    assert.ok(!(await ask(phone)).code);
    const code = sms.codeFor(phone);
    assert.match(code, /^\d{6}$/);
    await refused(signIn(phone, code === '000000' ? '000001' : '000000'), 422, 'wrong_code');
    const { token } = await signIn(phone, code);
    assert.equal((await server.call<Schemas['Profile']>('GET', '/me', { token })).phone, `+86${phone}`);
    await refused(signIn(phone, code), 422, 'wrong_code');
    await refused(ask(phone), 429);
    assert.equal(sms.sent.length, 1);
  });

  await t.test('a foreign number needs its own template', async () => {
    await refused(ask('+1 312 555 0100'), 409, 'sign_in_unavailable');
    await account.change({ foreign_code_template: 'SMS_FOREIGN_CODE' });
    await ask('+1 312 555 0101');
    assert.equal(sms.sent.at(-1)?.template, 'SMS_FOREIGN_CODE');
    await signIn('+13125550101', sms.codeFor('13125550101'));
  });

  await t.test('when the answer is lost, no second code is sent, and the first works', async () => {
    const phone = '13800000003';
    sms.fail('drop');
    await refused(ask(phone), 503, 'service_unavailable');
    assert.equal(sms.sent.filter((each) => each.phone === phone).length, 1);
    await signIn(phone, sms.codeFor(phone));
  });

  await t.test('a refusal under HTTP 200 is not taken for success', async () => {
    sms.throttled.add('13800000004');
    await assert.rejects(ask('13800000004'), /answered (429|503)/);
  });

  await t.test('the test button finds each mistake, and sends nothing', async () => {
    const before = sms.sent.length;
    await tryTestButton(account, [
      [{ access_key_id: 'LTAIother' }, 'access_key_id'],
      [{ access_key_secret: 'wrong' }, 'access_key_secret'],
      [{ sign_name: "别家 (茶*舍)'s" }, 'sign_name'],
      [{ sign_name: UNAPPROVED.sign }, 'sign_name'],
      [{ code_template: 'SMS_UNKNOWN' }, 'code_template'],
      [{ code_template: UNAPPROVED.template }, 'code_template'],
    ]);
    assert.equal(sms.sent.length, before);
  });

  await t.test('the secret is not shown, stored in the clear or logged, and nor are phones logged', async () => {
    const seen = [JSON.stringify(await list('service-accounts')), await server.stored(), server.output()];
    for (const text of seen) assert.ok(!text.includes(SMS_SETUP.access_key_secret));
    assert.doesNotMatch(server.output(), /1380000000\d/);
  });

  await check();
});

test('signing in by WeChat', async (t) => {
  const wechat = await startWechatApps(t);
  const { server, connect, guest, wait, check } = await openBusiness(t, { wechat });
  const official = await connect(t, WECHAT_SETUP.official);
  const miniProgram = await connect(t, WECHAT_SETUP.mini_program);

  const present = (body: object, token?: string) =>
    server.call<{ credential: Credential | null; ticket: string | null }>('POST', '/auth/wechat', { body, token });
  const arrive = (app: WechatApp, user: string, { unionid = false, token = '', ...more } = {}) =>
    present({ app, code: wechat.code(app, user, { unionid }), ...more }, token);
  const phoneOf = async ({ credential }: { credential: Credential | null }) =>
    credential && (await server.call<Schemas['Profile']>('GET', '/me', { token: credential.token })).phone;
  async function prove(phone: string, wechat_ticket: string | null) {
    const { code } = await server.call<Schemas['SentCode']>('POST', '/auth/codes', { body: { phone } });
    return server.call<Credential>('POST', '/auth/member-tokens', { body: { phone, code, wechat_ticket } });
  }
  const oneTap = (user: string, phone_code: string, unionid = false) =>
    present({ app: 'mini_program', code: wechat.code('mini_program', user, { unionid }), phone_code });

  await t.test('the site names the official account, for the OAuth link', async () => {
    assert.equal((await server.call<Schemas['Site']>('GET', '/site')).wechat_app_id, WECHAT_SETUP.official.app_id);
  });

  await t.test('a stranger proves a phone once, and is known from then on', async () => {
    const { credential, ticket } = await arrive('official', 'an');
    assert.equal(credential, null);
    await prove('13900000001', ticket);
    assert.equal(await phoneOf(await arrive('official', 'an')), '+8613900000001');
  });

  await t.test('a ticket that is old or altered joins nobody', async () => {
    const { ticket } = await arrive('official', 'bo');
    await prove('13900000002', `A${ticket}`).catch(() => {});
    await wait({ minutes: 11 });
    await prove('13900000003', ticket).catch(() => {});
    assert.equal((await arrive('official', 'bo')).credential, null);
  });

  await t.test('one tap in the mini-program reaches the account that the phone already has', async () => {
    const { phone } = await guest();
    const phoneCode = wechat.phoneCode(phone);
    assert.equal(await phoneOf(await oneTap('cai', phoneCode)), `+86${phone}`);
    assert.equal(await phoneOf(await arrive('mini_program', 'cai')), `+86${phone}`);
    await refused(oneTap('dai', phoneCode), 422, 'wrong_code');
  });

  await t.test('one tap takes a foreign number, and outlives the access token', async () => {
    wechat.expireTokens();
    assert.equal(await phoneOf(await oneTap('en', wechat.phoneCode('61234567', '852'))), '+85261234567');
  });

  await t.test('only a unionid carries a member from one app to the other', async () => {
    assert.equal((await arrive('official', 'cai')).credential, null);
    await oneTap('fei', wechat.phoneCode('13900000004'), true);
    assert.equal(await phoneOf(await arrive('official', 'fei', { unionid: true })), '+8613900000004');
  });

  await t.test('a member joins WeChat, and leaves it', async () => {
    const { phone, token } = await guest();
    assert.deepEqual(await arrive('official', 'gao', { token }), { credential: null, ticket: null });
    assert.equal(await phoneOf(await arrive('official', 'gao')), `+86${phone}`);
    await server.call('DELETE', '/me/wechat', { token });
    assert.equal((await arrive('official', 'gao')).credential, null);
  });

  await t.test('a WeChat user belongs to the member who joined it last', async () => {
    const [first, second] = [await guest(), await guest()];
    for (const { token } of [first, second]) await arrive('official', 'han', { token });
    assert.equal(await phoneOf(await arrive('official', 'han')), `+86${second.phone}`);
  });

  await t.test('a code works once, and only in its own app', async () => {
    const code = wechat.code('official', 'an');
    await refused(present({ app: 'mini_program', code }), 422, 'wrong_code');
    await present({ app: 'official', code });
    await refused(present({ app: 'official', code }), 422, 'wrong_code');
    await refused(present({ app: 'official', code: 'x&appid=other' }), 422, 'wrong_code');
  });

  await t.test('when WeChat is down, the guest is told so, and the log keeps the secret', async () => {
    wechat.fail('drop', '/sns/', Infinity);
    await refused(arrive('official', 'an'), 503, 'service_unavailable');
    wechat.recover();
    assert.ok(!server.output().includes(WECHAT_SETUP.official.secret));
  });

  await t.test('the test buttons find a wrong id and a wrong secret', async () => {
    for (const account of [official, miniProgram])
      await tryTestButton(account, [
        [{ app_id: 'wx0000000000000000' }, 'app_id'],
        [{ secret: 'wrong' }, 'secret'],
      ]);
  });

  await t.test('a sandbox does not call a service that no flag names', async (t) => {
    const verdict = await (await connect(t, SMS_SETUP)).test();
    assert.equal(verdict.ok, false);
    assert.match(verdict.advice ?? '', /sandbox|测试环境/);
  });

  await check();
});
