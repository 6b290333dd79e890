import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { LANGUAGES } from './support/browser';
import { eventually } from './support/eventually';
import { follow, see, seeAmounts, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { at, openTeaHouse, SHOP_PHONE } from './support/teaHouse';

/** The changes on the wallet's statement, newest first. */
function seeStatement(page: Page, changes: string[]): Promise<void> {
  return eventually(async () => assert.deepEqual(await page.locator('li strong').allInnerTexts(), changes));
}

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];
  const parts = (cash: string, bonus: string) =>
    say(`本金 ${cash} · 赠送 ${bonus}`, `${cash} paid in · ${bonus} bonus`);
  const topUp = (amount: string) => say(`充值 ${amount}`, `Top up ${amount}`);
  const seeWallet = say('查看余额', 'See your wallet');

  test(`a top-up pays for a booking in proportion, and a refund restores both parts (${language})`, async (t) => {
    const { server, page, roomId, create, signIn, shoot } = await openTeaHouse(t, language);
    for (const [amount, bonus] of [
      [10000, 0],
      [20000, 6000],
      [50000, 20000],
    ])
      await create('topup-offers', { amount, bonus });
    await signIn();
    await page.goto('/');
    await follow(page, say('我的', 'Account'));
    await follow(page, say('充值与明细', 'Top-ups and statement'));
    await tap(page, /^¥200/);
    await shoot('wallet-empty');
    await tap(page, topUp('¥200'));
    await see(page, words.pay('¥200'));
    await shoot('topup-pay');
    await tap(page, words.pay('¥200'));
    await see(page, say('¥260 已存入余额', '¥260 went into your wallet'));
    await shoot('topped-up');

    await page.goto(`/spaces/${roomId}`);
    await tap(page, '14:00');
    await tap(page, words.book);
    const fromWallet = say('余额支付 ¥130', 'Pay ¥130 from your wallet');
    await see(page, fromWallet);
    await shoot('pay-from-wallet');
    await tap(page, fromWallet);
    await see(page, say('距离开始', 'Starts in'));
    await page.goto('/me');
    await see(page, parts('¥100.00', '¥30.00'));
    await shoot('account');

    await page.goBack();
    await tap(page, words.cancel);
    await tap(page, words.confirmCancel);
    await see(page, words.cancelled);
    await page.goto('/wallet');
    await see(page, parts('¥200.00', '¥60.00'));
    await seeStatement(page, ['+¥130.00', '-¥130.00', '+¥260.00']);
    await shoot('wallet', true);
    await server.run('check');
  });

  test(`withdrawing a top-up forfeits its bonus, once the shop agrees (${language})`, async (t) => {
    const { server, page, create, answer, signIn, shoot } = await openTeaHouse(t, language);
    async function withdraw(): Promise<void> {
      const title = say('申请退回这笔充值', 'Withdraw this top-up');
      await page.getByRole('link', { name: '+¥260.00' }).last().click();
      await tap(page, title);
      await seeAmounts(page, title, { [say('作废的赠送', 'Bonus you give up')]: '¥60.00', [words.back]: '¥200.00' });
      await shoot('withdraw');
      await tap(page, say('提交申请', 'Send request'));
      await see(page, say('等待门店处理', 'The shop is looking at your request'));
      await see(page, say('正在退回这笔充值', 'This top-up is being withdrawn'));
      await shoot('withdrawal-asked');
    }

    await create('topup-offers', { amount: 20000, bonus: 6000 });
    await signIn();
    await page.goto('/wallet');
    for (const button of [topUp('¥200'), words.pay('¥200'), seeWallet]) await tap(page, button);
    await withdraw();
    await answer('withdrawals', 'reject', '请先联系门店');
    await see(page, '请先联系门店');
    await tap(page, seeWallet);
    await see(page, parts('¥200.00', '¥60.00'));

    await withdraw();
    await answer('withdrawals', 'approve', '已核实');
    await see(page, say('¥200 已原路退回', '¥200 has been refunded'));
    await shoot('withdrawn');
    await tap(page, seeWallet);
    await see(page, parts('¥0.00', '¥0.00'));
    await seeStatement(page, ['-¥260.00', '+¥260.00', '-¥260.00', '+¥260.00']);
    await page.goto('/orders');
    await see(page, '¥0.00');
    await shoot('orders-topup');
    await server.run('check');
  });

  test(`the best coupon is used unless another is picked, and comes back with an expired hold (${language})`, async (t) => {
    const { server, page, roomId, create, signIn, shoot } = await openTeaHouse(t, language);
    const offers = [
      { name: '新客立减', code: 'HELLO', benefit: { type: 'amount_off', amount: 2000, minimum: 6000 }, valid_days: 30 },
      {
        name: '茶室八折',
        code: 'TEA',
        benefit: { type: 'percent_off', percent: 20, cap: 1000 },
        limits: { space_kinds: ['tea'] },
      },
      {
        name: '周末赠时',
        code: 'REST',
        benefit: { type: 'free_minutes', minutes: 90 },
        limits: { days: ['restday'], until: '2026-12-31' },
      },
    ];
    async function claim(code: string): Promise<void> {
      await page.getByRole('textbox').fill(code);
      await tap(page, say('兑换', 'Claim'));
    }
    const used = page.getByRole('article').filter({ hasText: say('已使用', 'Used') });

    await signIn();
    await page.goto('/coupons');
    await claim('HELLO');
    await see(page, say('兑换码不正确或已失效', 'That code is wrong'));
    await shoot('coupons-empty');
    for (const offer of offers) {
      await create('coupon-offers', offer);
      await claim(` ${offer.code.toLowerCase()} `);
      await page.getByRole('heading', { name: offer.name }).waitFor();
    }

    await page.goto(`/spaces/${roomId}`);
    const quote = (name: string, saving: string, toPay: string) =>
      seeAmounts(page, words.quote, {
        [words.time(2)]: '¥80.00',
        [name]: saving,
        [words.deposit]: '¥50.00',
        [words.toPay]: toPay,
      });
    await quote('新客立减', '-¥20.00', '¥110.00');
    await see(page, say('优惠券已减 ¥20', '¥20 off with your coupon'));
    await shoot('coupon-applied');
    await tap(page, /^新客立减/);
    await shoot('coupon-picker');
    assert.equal(await page.getByText('周末赠时').count(), 0);
    await tap(page, /^茶室八折/);
    await quote('茶室八折', '-¥10.00', '¥120.00');
    await tap(page, words.book);
    await see(page, words.pay('¥120'));

    await page.goto('/coupons');
    assert.equal(await used.getByRole('heading').innerText(), '茶室八折');
    await shoot('coupons');
    await server.moveClock(at('09:06'));
    await page.reload();
    await see(page, '茶室八折');
    assert.equal(await used.count(), 0);
    await server.run('check');
  });

  test(`an hour card is bought, and its hours pay for a booking (${language})`, async (t) => {
    const { server, page, roomId, create, signIn, shoot } = await openTeaHouse(t, language);
    await create('card-offers', { name: '十小时卡', minutes: 600, price: 29900, valid_days: 90 });
    await signIn();
    await page.goto('/cards');
    await tap(page, say('购买', 'Buy'));
    await tap(page, words.pay('¥299'));
    await see(page, say('时长卡已到账', 'Your card is ready'));
    await shoot('card-bought');

    await page.goto(`/spaces/${roomId}`);
    await seeAmounts(page, words.quote, {
      [words.time(2)]: '¥80.00',
      [say('十小时卡 · 2 小时', '十小时卡 · 2 h')]: '-¥80.00',
      [words.deposit]: '¥50.00',
      [words.toPay]: '¥50.00',
    });
    await see(page, say('时长卡抵 2 小时', '2 h from your hour card'));
    await shoot('card-applied');
    await tap(page, words.book);
    await tap(page, words.pay('¥50'));
    await see(page, words.openStreet);
    await page.goto('/cards');
    await see(page, say('剩 8 小时', '8 h left'));
    await shoot('cards');
    await server.run('check');
  });

  test(`a banned member is told, cannot book, and keeps the booking that they have (${language})`, async (t) => {
    const { server, page, roomId, create, book, signIn, shoot } = await openTeaHouse(t, language);
    const token = await signIn();
    await book(token, at('09:00'), at('10:00'));
    await page.goto(`/spaces/${roomId}`);
    await tap(page, '14:00');
    const { id } = await server.call<Schemas['MemberRecord']>('GET', '/me', { token });
    await create(`members/${id}/ban`, { reason: '多次损坏设施' });
    await tap(page, words.book);
    await see(page, say('该账号暂时无法下单', 'This account cannot place orders'));
    await shoot('banned-refused');

    await page.goto('/');
    await page.getByRole('alert').getByText(SHOP_PHONE).waitFor();
    await shoot('banned');
    await follow(page, '09:00 – 10:00');
    await tap(page, words.open);
    await see(page, words.opened);
  });
}

test('a wallet that is too small, or that the shop does not honour, is not offered', async (t) => {
  const { page, admin, create, book, signIn, shoot } = await openTeaHouse(t, 'en');
  const orderId = await book(await signIn(), at('14:00'), at('15:00'), { pay: false });
  await page.goto('/wallet');
  await page.getByLabel('Amount').fill('19.9');
  for (const button of ['Top up ¥19.90', 'Pay ¥19.90']) await tap(page, button);
  await see(page, 'Topped up');
  await page.goto(`/orders/${orderId}`);
  await see(page, 'The ¥19.90 in your wallet does not cover this');

  await page.goto('/wallet');
  await page.getByLabel('Amount').fill('100');
  for (const button of ['Top up ¥100', 'Pay ¥100']) await tap(page, button);
  await see(page, 'Topped up');
  const other = await create('shops', { name: '湖滨店', timezone: 'Asia/Shanghai' });
  await admin('PUT', 'settings/wallet', { shop_ids: [other.id] });
  await page.goto('/wallet');
  await see(page, 'This shop does not take payment from a wallet');
  await shoot('wallet-not-honoured');
  await page.goto(`/orders/${orderId}`);
  await see(page, 'This shop does not take payment from your wallet');
  await tap(page, 'Pay ¥90');
  await see(page, 'Starts in');
  await page.goto('/me');
  await see(page, '¥119.90 paid in');
});
