// A manager among the shelves, with nothing but a phone.
import { test } from 'node:test';
import type { Purchase } from '../src/shared/orders';
import { follow, goTo, panel, see } from './adminSupport';
import { showCamera } from './support/camera';
import { at } from './support/teaHouse';
import { handOver, keepStock, openCounter, seeCounts } from './workSalesDay';

test('a manager keeps the stock and hands over purchases from a phone', async (t) => {
  const counter = await openCounter(t, 'work', 'manager', 'zh');
  const { staff, server } = counter;
  await keepStock(counter);
  await handOver(counter);
  await follow(staff.page, '库存');
  await see(staff.page.getByRole('link', { name: '青瓷茶杯' }), /^4$/);
  await staff.shoot('stocks');
  staff.expectRefusals();
  await server.run('check');
});

test('the camera reads the code of a flash sale’s winner, and the sale is stopped from a phone', async (t) => {
  const { house, server, staff, post, pay, signIn } = await openCounter(t, 'work', 'manager', 'en');
  const times = { starts_at: at('09:00'), ends_at: at('12:00') };
  const sale = await house.create('sales', {
    shop_id: house.shopId,
    name: 'Mooncakes',
    price: 990,
    stock: 5,
    ...times,
  });
  const purchase = await pay(await post<Purchase>(`/sales/${sale.id}/purchases`, {}));
  await showCamera(staff.page, { qr_code: purchase.fulfilment_code ?? '' });
  await signIn();

  await goTo(staff.page, 'Handover');
  await staff.press('Scan a code');
  await see(panel(staff.page, 'What was found'), 'Mooncakes × 1');
  await staff.shoot('handover-scanned');
  await staff.press('Confirm handover');
  await staff.see('Nothing is waiting to be collected');

  await follow(staff.page, 'Flash sales');
  await staff.see('1 / 5');
  await staff.shoot('sales');
  await staff.page.getByRole('link', { name: 'Mooncakes' }).click();
  await seeCounts(staff, 4, 0, 1);
  await staff.shoot('sale');
  await staff.press('Stop the sale');
  await staff.submit();
  await see(staff.page, /^Stopped$/);
  staff.expectRefusals();
  await server.run('check');
});
