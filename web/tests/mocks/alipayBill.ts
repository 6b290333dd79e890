// Alipay's trade bill: a ZIP whose file names and contents are GBK.
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { SELLER_ID } from './alipayKeys';
import { tradeNo } from './alipayTrades';
import { beijing, beijingTime, DAY, sum, yuan, type Line } from './books';

const HEADER =
  '支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,门店编号,门店名称,操作员,终端号,对方账户,订单金额（元）,' +
  '商家实收（元）,支付宝红包（元）,集分宝（元）,支付宝优惠（元）,商家优惠（元）,券核销金额（元）,券名称,商家红包消费金额（元）,' +
  '卡消费金额（元）,退款批次号/请求号,服务费（元）,分润（元）,备注';

const signed = ({ refund, amount }: Line) => (refund ? -amount : amount);

function row(line: Line): string {
  const { trade, refund, fee, at } = line;
  const what = [`${tradeNo(trade)}\t`, `${trade.reference}\t`, refund ? '退款\t' : '交易\t', '半山茶舍 听雨轩'];
  const where = [beijing(trade.paidAt ?? at), beijing(at), '\t', '\t', '\t', '\t', '*明(138****8000)\t'];
  const amounts = [
    yuan(signed(line)),
    yuan(signed(line)),
    '0.00',
    '0.00',
    '0.00',
    '0.00',
    '0.00',
    '\t',
    '0.00',
    '0.00',
  ];
  return [...what, ...where, ...amounts, `${refund?.reference ?? ''}\t`, yuan(-fee), '0.00', ''].join(',');
}

function sheet(title: string, list: string, date: string, rows: string[], totals: string[] = []): Buffer {
  const start = beijingTime(`${date} 00:00:00`);
  const written = (time: number) => beijing(time).replace(/-(\d\d)-(\d\d)/, '年$1月$2日');
  const lines = [
    `#支付宝${title}查询`,
    `#账号：[${SELLER_ID}0156]`,
    `#起始日期：[${written(start)}]   终止日期：[${written(start + DAY)}]`,
    `#${'-'.repeat(41)}${list}${'-'.repeat(40)}`,
    ...rows,
    `#${'-'.repeat(41)}${list}结束${'-'.repeat(36)}`,
    ...totals,
    `#导出时间：[${written(start + DAY * 1.25)}]`,
  ];
  return iconv.encode(`${lines.join('\r\n')}\r\n`, 'gbk');
}

export function alipayDetails(date: string, lines: Line[]): Buffer {
  const [payments, refunds] = [lines.filter(({ refund }) => !refund), lines.filter(({ refund }) => refund)];
  return sheet(
    '业务明细',
    '业务明细列表',
    date,
    [HEADER, ...lines.map(row)],
    [
      `#交易合计：${payments.length}笔，商家实收共${yuan(sum(payments.map(signed)))}元，商家优惠共0.00元`,
      `#退款合计：${refunds.length}笔，商家实收退款共${yuan(sum(refunds.map(signed)))}元，商家优惠退款共0.00元`,
    ],
  );
}

export function alipayBill(date: string, lines: Line[]): Buffer {
  const summary = sheet('业务汇总', '业务汇总列表', date, [
    '门店编号,门店名称,交易订单总笔数,退款订单总笔数,订单金额（元）',
    `合计,,${lines.filter(({ refund }) => !refund).length},${lines.filter(({ refund }) => refund).length},${yuan(sum(lines.map(signed)))}`,
  ]);
  const stem = `${SELLER_ID}0156_${date.replaceAll('-', '')}_业务明细`;
  const files = [
    { name: iconv.encode(`${stem}(汇总).csv`, 'gbk'), content: summary },
    { name: iconv.encode(`${stem}.csv`, 'gbk'), content: alipayDetails(date, lines) },
  ].map((file, index) => ({ ...file, standIn: 'AB'.charAt(index).repeat(file.name.length) }));
  // fflate writes names in UTF-8 only, so each file goes in under ASCII of the same length, and is renamed in place.
  let zip = Buffer.from(zipSync(Object.fromEntries(files.map((file) => [file.standIn, file.content])))).toString(
    'latin1',
  );
  for (const { standIn, name } of files) zip = zip.replaceAll(standIn, () => name.toString('latin1'));
  return Buffer.from(zip, 'latin1');
}
