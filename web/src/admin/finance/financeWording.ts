import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

type Discrepancy = Schemas['Discrepancy'];
type Explanations = Record<Discrepancy['kind'], Record<Discrepancy['movement'], { title: string; advice: string }>>;

export const t = defineMessages(
  {
    intro: '每天上午 10:30 自动下载前一天的账单，和系统的账目逐笔核对。',
    noAccounts: '还没有收款账号',
    noAccountsHint: '店主接入微信支付、支付宝或 Stripe 后，每天的账单会在这里核对。',
    account: '收款账号',
    allAccounts: '全部账号',
    fetch: '下载某天的账单',
    fetchAction: '下载并核对',
    fetchHint: '同一天重复核对，不会重复记账。',
    upload: '上传账单',
    uploadAction: '上传并核对',
    file: '账单文件',
    fileHint:
      '微信支付的交易账单（全部订单）、支付宝的业务账单（ZIP 或其中的明细），或 Stripe 的余额明细报表。请不要用 Excel 另存。',
    chooseFile: '选择文件',
    done: '已核对',
    notReady: '支付平台还没有给出这一天的账单，系统稍后会再试。',
    notFetched: '没能下载这一天的账单。请稍后再试，或上传从商户平台下载的账单。',

    bills: '每日账单',
    headings: ['日期', '收款账号', '笔数', '收款', '退款', '手续费', '结果'],
    states: { awaited: '等待账单', reconciled: '已核对', unavailable: '没能下载' } satisfies Record<
      Schemas['ProviderBill']['state'],
      string
    >,
    open: (count: number) => `${count} 笔待处理`,
    applied: (count: number) => `补记了 ${count} 笔没收到通知的付款`,
    noBills: '还没有账单',
    noBillsHint: '开始收款的第二天，这里就会有账单。',

    differences: '差异',
    differencesHint: '没收到通知的付款会自动补记，订单已失效的会自动退款。这里只列出需要人来判断的。',
    views: { '': '待处理', resolved: '已处理' },
    noneOpen: '没有需要处理的差异',
    noneResolved: '还没有已处理的差异',
    billed: (amount: string) => `账单上 ${amount}`,
    expected: (amount: string) => `系统里 ${amount}`,
    transaction: (number: string) => `平台单号 ${number}`,
    reference: (number: string) => `商户单号 ${number}`,
    outcome: '处理结果',
    resolve: {
      label: '标为已处理',
      effect: '只记录你的结论，不会改动账目，也不会退款。',
      done: '已标为处理',
      reasons: ['不是本系统收的款', '已在商户平台退款', '记在了另一天的账单上'],
    },
    kinds: {
      wrong_amount: {
        payment: {
          title: '收款金额对不上',
          advice: '账单上的金额和订单收的不一样。请到商户平台查这笔交易，多退少补。',
        },
        refund: { title: '退款金额对不上', advice: '账单上的金额和系统退的不一样。请到商户平台确认顾客实际收到多少。' },
      },
      unknown: {
        payment: {
          title: '账单上多了一笔收款',
          advice: '系统里没有这笔收款，可能来自同一商户号的收款码或其他系统。如果不该收，请到商户平台退款。',
        },
        refund: { title: '账单上多了一笔退款', advice: '这笔退款不是系统发起的。请确认是谁在商户平台操作的。' },
      },
      missing: {
        payment: { title: '账单上少了一笔收款', advice: '系统记为已收款，账单上却没有。请到商户平台确认钱是否到账。' },
        refund: { title: '账单上少了一笔退款', advice: '系统记为已退款，账单上却没有。请到商户平台确认顾客是否收到。' },
      },
    } satisfies Explanations,
  },
  {
    intro: 'At 10:30 Beijing time, Wuren fetches the bill of the day before and checks each line against the ledger.',
    noAccounts: 'No merchant accounts yet',
    noAccountsHint: 'Once the owner sets up WeChat Pay, Alipay or Stripe, each day’s bill is checked here.',
    account: 'Merchant account',
    allAccounts: 'All accounts',
    fetch: 'Fetch a day',
    fetchAction: 'Fetch and check',
    fetchHint: 'Checking a day again counts nothing twice.',
    upload: 'Upload a bill',
    uploadAction: 'Upload and check',
    file: 'The bill’s file',
    fileHint:
      'WeChat Pay’s trade bill of all orders, Alipay’s trade bill as a ZIP or its detail file, or Stripe’s itemised balance report. Do not save it again in Excel.',
    chooseFile: 'Choose a file',
    done: 'The bill was checked',
    notReady: 'The provider has not given that day’s bill yet. Wuren will try again later.',
    notFetched: 'That day’s bill could not be fetched. Try again later, or download it at the provider and upload it.',

    bills: 'Daily bills',
    headings: ['Day', 'Merchant account', 'Lines', 'Received', 'Refunded', 'Fees', 'Result'],
    states: { awaited: 'Waiting for the bill', reconciled: 'Checked', unavailable: 'Could not be fetched' },
    open: (count) => `${count} to resolve`,
    applied: (count) => `Payments recorded from the bill: ${count}`,
    noBills: 'No bills yet',
    noBillsHint: 'The first one comes on the day after you start taking money.',

    differences: 'Discrepancies',
    differencesHint:
      'A payment whose notice never came is recorded for you, and refunded if its order has lapsed. Only what needs a person is here.',
    views: { '': 'Open', resolved: 'Resolved' },
    noneOpen: 'Nothing to resolve',
    noneResolved: 'Nothing has been resolved yet',
    billed: (amount) => `${amount} on the bill`,
    expected: (amount) => `${amount} in Wuren`,
    transaction: (number) => `Provider’s number ${number}`,
    reference: (number) => `Merchant’s number ${number}`,
    outcome: 'Outcome',
    resolve: {
      label: 'Mark as resolved',
      effect: 'This only records what you found. It changes nothing in the ledger, and refunds nothing.',
      done: 'Marked as resolved',
      reasons: ['Taken outside Wuren', 'Refunded at the provider', 'It is on another day’s bill'],
    },
    kinds: {
      wrong_amount: {
        payment: {
          title: 'A payment’s amount differs',
          advice:
            'The bill and the order disagree. Look it up at the provider, and settle the difference with the guest.',
        },
        refund: {
          title: 'A refund’s amount differs',
          advice: 'The bill has another amount than Wuren sent. Check at the provider what the guest got.',
        },
      },
      unknown: {
        payment: {
          title: 'The bill has a payment that Wuren does not know',
          advice:
            'It may come from a till or another system on the same merchant account. If it is not yours to keep, refund it at the provider.',
        },
        refund: {
          title: 'The bill has a refund that Wuren did not make',
          advice: 'Find out who made it in the provider’s own console.',
        },
      },
      missing: {
        payment: {
          title: 'A payment is missing from the bill',
          advice: 'Wuren has it as received. Check at the provider that the money arrived.',
        },
        refund: {
          title: 'A refund is missing from the bill',
          advice: 'Wuren has it as returned. Check at the provider that the guest got it.',
        },
      },
    },
  },
);
