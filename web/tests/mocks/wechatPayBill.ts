// WeChat Pay's trade bill of the type ALL.
import assert from 'node:assert/strict';
import { beijing, sum, yuan, type Line } from './books';
import { Formatter, IDENTITIES } from './wechatPayKeys';
import { transactionId } from './wechatPayOrders';

function row({ trade, refund, amount, fee, at }: Line) {
  const [paid, refunded] = refund ? [0, amount] : [amount, 0];
  return {
    交易时间: beijing(at),
    公众账号ID: trade.request.fields.appid ?? '',
    商户号: IDENTITIES[trade.merchant].merchant_id,
    特约商户号: '0',
    设备号: '',
    微信订单号: transactionId(trade),
    // PayScore collects under a number of its own, and keeps the merchant's in the attachment.
    商户订单号: trade.freezes ? `wxzff${trade.id}` : trade.reference,
    用户标识: 'oUpF8uMuAJO_M2pxb1Q9zNjWeS6o',
    交易类型: { payscore: 'AUTH', h5: 'MWEB' }[trade.request.route] ?? trade.request.route.toUpperCase(),
    交易状态: refund ? 'REFUND' : 'SUCCESS',
    付款银行: 'OTHERS',
    货币种类: 'CNY',
    应结订单金额: yuan(paid),
    代金券金额: '0.00',
    微信退款单号: refund ? `5030${refund.id}` : '0',
    商户退款单号: refund?.reference ?? '0',
    退款金额: yuan(refunded),
    充值券退款金额: '0.00',
    退款类型: refund ? 'ORIGINAL' : '',
    退款状态: refund ? 'SUCCESS' : '',
    商品名称: '半山茶舍,"听雨轩"',
    商户数据包: trade.freezes ? `wxzff|1000${trade.id}|${trade.reference}` : (trade.request.fields.attach ?? ''),
    手续费: yuan(fee, 5),
    费率: '0.60%',
    订单金额: yuan(paid),
    申请退款金额: yuan(refunded),
    费率备注: '',
  };
}

/** `lines` cannot be empty: a day without any has no bill. */
export function wechatPayBill(lines: Line[]): Buffer {
  const paid = yuan(sum(lines.map(({ refund, amount }) => (refund ? 0 : amount))));
  const refunded = yuan(sum(lines.map(({ refund, amount }) => (refund ? amount : 0))));
  const summary = {
    总交易单数: lines.length.toFixed(1),
    应结订单总金额: paid,
    退款总金额: refunded,
    充值券退款总金额: '0.00',
    手续费总金额: yuan(sum(lines.map(({ fee }) => fee)), 5),
    订单总金额: paid,
    申请退款总金额: refunded,
  };
  const rows = lines.map(row);
  const table = (records: object[]) => [
    Object.keys(records[0] ?? {}).join(','),
    ...records.map((record) => `\`${Object.values(record).join(',`')}`),
  ];
  const file = Buffer.from(`\uFEFF${[...table(rows), ...table([summary])].join('\r\n')}\r\n`);
  assert.deepEqual(Formatter.castCsvBill(file), { rows, summary }, 'The independent client reads another bill.');
  return file;
}
