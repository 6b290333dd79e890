// WeChat Pay's transfers, which the payee has to confirm.
import assert from 'node:assert/strict';
import type { Books, Transfer } from './books';
import { conform, positive, text } from './shape';
import { openidOf } from './wechatApps';
import { appOf, NOTIFY_URL, refuse, UNBOUND_APP, type Routes } from './wechatPayRoutes';

export const RECYCLING_SCENE = '1010';

const STATES = { confirming: 'WAIT_USER_CONFIRM', succeeded: 'SUCCESS', failed: 'FAIL' };

export const packageOf = (transfer: Transfer): string => `affffddafdfafddffda${transfer.reference}==`;

export const transferBill = (transfer: Transfer): object => ({
  out_bill_no: transfer.reference,
  transfer_bill_no: `1330000071100999991182020050700019480001`,
  state: STATES[transfer.state],
  transfer_amount: transfer.amount,
  openid: transfer.payee,
  ...(transfer.state === 'failed' && { fail_reason: 'OVERDUE_CLOSE' }),
});

export function transferRoutes(books: Books): Routes {
  const find = (number: string) => books.transfers.find(({ reference }) => reference === number);
  return {
    'POST /v3/fund-app/mch-transfer/transfer-bills'({ fields }) {
      type Request = { appid: string; out_bill_no: string; openid: string; transfer_amount: number };
      const { appid, out_bill_no, openid, transfer_amount } = conform<Request>(fields, {
        appid: text(32),
        out_bill_no: /^[A-Za-z\d]{1,32}$/,
        transfer_scene_id: RECYCLING_SCENE,
        openid: text(64),
        transfer_amount: positive,
        transfer_remark: text(32),
        transfer_scene_report_infos: [{ info_type: '回收商品名称', info_content: text(32) }],
        'notify_url?': NOTIFY_URL,
      });
      const app = appOf(appid);
      if (!app) return UNBOUND_APP;
      assert.ok(openid.startsWith(openidOf(app, '')), 'The openid is another app’s.');
      assert.ok(transfer_amount < 200_000, 'From ¥2,000, a transfer needs the payee’s name.');
      const known = find(out_bill_no);
      if (!known && !books.allowsTransfers) return refuse(403, 'NOT_ENOUGH', '商户运营账户资金不足');
      const asked = { reference: out_bill_no, amount: transfer_amount, payee: openid };
      const transfer = known ?? { ...asked, state: 'confirming' };
      assert.deepEqual({ ...transfer, ...asked }, transfer, 'A number was used again with other parameters.');
      if (!known) books.transfers.push(transfer);
      const confirmation = transfer.state === 'confirming' && { package_info: packageOf(transfer) };
      return [200, { ...transferBill(transfer), ...confirmation }];
    },
    // Unlike the answer above, this one has no `package_info`.
    'GET /v3/fund-app/mch-transfer/transfer-bills/out-bill-no/*'({ number }) {
      const transfer = find(number);
      return transfer ? [200, transferBill(transfer)] : refuse(404, 'NOT_FOUND', '记录不存在');
    },
  };
}
