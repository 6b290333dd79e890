// What the payment tests need of a provider's mock, so that one suite runs against all of them.
import type { Schemas } from '../../src/shared/api';
import type { Books, Line, Merchant, Trade } from './books';
import type { Matcher, Mock } from './http';

export type Checkout = Schemas['Checkout'];

export interface Forgery {
  amount?: number;
  /** Signed with a key that is not the provider's. */
  forged?: boolean;
}

export interface Answer {
  status: number;
  body: string;
}

export interface Provider extends Mock {
  name: 'wechat_pay' | 'alipay' | 'stripe';
  books: Books;
  /** The `setup` of a service account that the mock accepts. */
  setup(merchant: Merchant): Record<string, unknown>;
  /** What a `setup` needs besides, to freeze deposits. */
  freezing: Record<string, unknown>;
  /** For fields of the main merchant's `setup`, values that are well formed and wrong. */
  mistakes(): Record<string, string>;
  /** What the operator tells the provider once the account is saved. */
  register?(merchant: Merchant, noticeUrl: string): void;
  calls: Record<'start' | 'refund' | 'capture', Matcher>;
  /** The guest opens a checkout. This checks any signature on it. */
  open(checkout: Checkout): Promise<Trade>;
  /** Tells the server that the guest has paid, or agreed to the freeze. */
  notify(trade: Trade, forgery?: Forgery): Promise<Answer>;
  /** Tells the server that the trade's latest refund has changed. */
  notifyRefund(trade: Trade): Promise<Answer>;
  /** The number by which finance finds the money at the provider. */
  transactionId(trade: Trade): string;
  lines(date: string): Line[];
  /** The main merchant's bill, as finance would download it by hand. */
  bill(date: string): Uint8Array;
}

export async function post(url: string, headers: Record<string, string>, body: string): Promise<Answer> {
  const response = await fetch(url, { method: 'POST', headers, body });
  return { status: response.status, body: await response.text() };
}
