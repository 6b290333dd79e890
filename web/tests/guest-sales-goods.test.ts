import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LANGUAGES } from './support/browser';
import { eventually } from './support/eventually';
import { follow, see, seeAmounts, seeGone, tap } from './support/guest';
import { sayIn, WORDS } from './support/guestWords';
import { CUPBOARD_CHANNEL, GOODS, openStore } from './support/store';
import { at, GUEST_PHONE } from './support/teaHouse';

for (const language of LANGUAGES) {
  const [words, say] = [WORDS[language], sayIn(language)];
  const add = (name: string) => say(`加一件${name}`, `Add one ${name}`);
  const [toShelf, checkOut] = [say('选购商品', 'Buy from the shelf'), say('去结算', 'Check out')];

  test(`one basket is taken from the shelf, a cupboard and staff (${language})`, async (t) => {
    const { server, page, cupboard, create, shoot } = await openStore(t, language);
    await page.goto('/');
    await follow(page, toShelf);
    for (const name of [GOODS.water, GOODS.water, GOODS.tea, GOODS.pot]) await tap(page, add(name));
    assert.ok(await page.getByRole('button', { name: add(GOODS.pot) }).isDisabled());
    await page.reload();
    await see(page, say('已选 4 件', '4 items'));
    await shoot('shelf');

    await tap(page, checkOut);
    await page.getByLabel(words.phone, { exact: true }).fill(GUEST_PHONE);
    for (const button of [words.sendCode, words.fillCode, words.signIn]) await tap(page, button);
    await see(page, say('还剩 15:00', '15:00 left'));
    await seeAmounts(page, say('费用明细', 'Bill'), {
      [`${GOODS.water} × 2`]: '¥6.00',
      [`${GOODS.tea} × 1`]: '¥88.00',
      [`${GOODS.pot} × 1`]: '¥260.00',
      [words.total]: '¥354.00',
      [say('待支付', 'To pay')]: '¥354.00',
    });
    await shoot('basket-pay');
    await tap(page, words.pay('¥354'));

    const card = (name: string) => page.getByRole('region', { name });
    await card(say('请从货架上自取', 'Take it from the shelf')).getByText(GOODS.water).waitFor();
    await card(say('向店员出示取货码', 'Show this code to staff')).getByRole('img').waitFor();
    await shoot('purchase-paid', true);
    assert.deepEqual(cupboard.actionsOn(CUPBOARD_CHANNEL), []);
    await tap(page, say('打开柜门', 'Open door'));
    await card(say('柜门已打开', 'The door is unlocked')).getByText(GOODS.tea).waitFor();
    assert.deepEqual(cupboard.actionsOn(CUPBOARD_CHANNEL), ['open']);
    await shoot('cupboard-open');

    await create(`${new URL(page.url()).pathname.slice(1)}/fulfil`, {});
    await card(say('已取货', 'Collected')).getByText(GOODS.pot).waitFor();
    await server.moveClock(at('10:10'));
    await seeGone(page, say('再开一次', 'Open it again'));
    await seeGone(page, say('直接拿走就好', 'help yourself'));
    await shoot('purchase-done', true);
    await server.run('check');
  });

  test(`a guest buys during a visit, and is refunded what a stuck cupboard keeps (${language})`, async (t) => {
    const { server, page, cupboard, showBooking, shoot } = await openStore(t, language);
    await showBooking('09:00', '11:00');
    await tap(page, words.open);
    await see(page, words.opened);
    await follow(page, toShelf);
    await see(page, say('显示在「听雨轩」的订单里', 'Shown with your visit to 听雨轩'));
    for (const button of [add(GOODS.cake), add(GOODS.tea), checkOut, words.pay('¥100')]) await tap(page, button);

    cupboard.answers = false;
    await tap(page, say('打开柜门', 'Open door'));
    await eventually(() => assert.deepEqual(cupboard.actionsOn(CUPBOARD_CHANNEL), ['open']));
    await server.moveClock(at('09:01'));
    await see(page, say('抱歉，柜门没有打开', 'Sorry, the door did not open'));
    await shoot('cupboard-failed', true);
    await tap(page, say('取消并退款', 'Cancel for a refund'));
    await page.getByRole('dialog').getByText('¥88.00').waitFor();
    await shoot('cupboard-refund');
    await tap(page, words.confirmRefund);
    await seeAmounts(page, words.receipt, {
      [`${GOODS.cake} × 1`]: '¥12.00',
      [words.total]: '¥12.00',
      [words.paid]: '¥100.00',
      [words.refunded]: '¥88.00',
    });
    await shoot('cupboard-refunded', true);

    await follow(page, say('回到本次预订', 'Back to your visit'));
    await see(page, say('本次购买的商品', 'Bought during this visit'));
    await page.getByRole('link', { name: GOODS.cake }).getByText('¥12.00').waitFor();
    await shoot('visit-purchases', true);
    await server.run('check');
  });
}

test('a basket shrinks to what others have left, and expires unpaid', async (t) => {
  const { server, page, shopId, goods, signIn, rivalOrders, shoot } = await openStore(t, 'en');
  await signIn();
  await page.goto(`/shops/${shopId}`);
  await see(page, 'Buy from the shelf');
  await shoot('shop-with-shelf');
  await follow(page, 'Buy from the shelf');
  for (const name of [GOODS.cake, GOODS.cake, GOODS.pot]) await tap(page, `Add one ${name}`);
  await rivalOrders('/purchases', { shop_id: shopId, lines: [{ goods_id: goods.cake, quantity: 2 }] });
  await tap(page, 'Check out');
  await see(page, `There is not enough “${GOODS.cake}”`);
  await seeAmounts(page, 'Basket', { Total: '¥272.00' });
  await shoot('basket-short');
  await page.getByRole('dialog').getByRole('button', { name: 'Check out' }).click();
  await see(page, 'Pay ¥272');
  const order = page.url();

  await page.goBack();
  await see(page, 'Sold out');
  for (const button of [`Add one ${GOODS.pot}`, 'Check out']) await tap(page, button);
  await see(page, `That is more “${GOODS.pot}” than one person may buy`);

  await page.goto(order);
  await server.moveClock(at('09:16'));
  await see(page, 'This order expired');
  await shoot('purchase-expired');
  await tap(page, 'Back to the shelf');
  await see(page, 'Only 3 left');
});
