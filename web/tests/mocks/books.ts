// A payment provider's own record of the money, whatever protocol it is kept through.
import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';

/** Each provider knows two merchants, with keys of their own. */
export type Merchant = 'main' | 'branch';
export const MERCHANTS: Merchant[] = ['main', 'branch'];

export interface Trade {
  merchant: Merchant;
  /** The merchant's number for it. */
  reference: string;
  amount: number;
  freezes: boolean;
  state: 'open' | 'closed' | 'frozen' | 'capturing' | 'released' | 'paid';
  /** What was charged or captured. */
  received: number;
  /** The digits from which the provider makes its own numbers for it. */
  id: string;
  /** The request that made it, by the name of its route. */
  request: { route: string; fields: Record<string, unknown> };
  noticeUrl: string;
  expiresAt?: number;
  /** Whether the guest has seen its checkout. */
  opened?: boolean;
  paidAt?: number;
  refunds: Refund[];
}

export interface Refund {
  reference: string;
  id: string;
  amount: number;
  /** An `abnormal` one, at WeChat Pay, waits for the merchant. */
  state: 'processing' | 'succeeded' | 'failed' | 'abnormal';
  at: number;
}

export interface Transfer {
  reference: string;
  amount: number;
  payee: string;
  state: 'confirming' | 'succeeded' | 'failed';
}

/** A row of a bill. It is about `refund` if there is one. */
export interface Line {
  trade: Trade;
  refund?: Refund;
  amount: number;
  /** Negative if it is given back. */
  fee: number;
  at: number;
}

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export const digits = (): string => `${randomInt(1e11, 1e12)}${randomInt(1e11, 1e12)}`;
export const yuan = (fen: number, decimals = 2): string => (fen / 100).toFixed(decimals);
export const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);
/** Like 2026-01-02 15:04:05. */
export const utc = (time: number): string => new Date(time).toISOString().slice(0, 19).replace('T', ' ');
export const beijing = (time: number): string => utc(time + DAY / 3);
export const beijingTime = (written: string): number => Date.parse(`${written.replace(' ', 'T')}+08:00`);

export const refundedOf = (trade: Trade): number =>
  sum(trade.refunds.filter(({ state }) => state !== 'failed').map(({ amount }) => amount));

export class Books {
  trades: Trade[] = [];
  transfers: Transfer[] = [];
  /** The sandbox's time, if the server has one. */
  clock?: number;
  /** What becomes of new refunds. A `declined` one leaves no record. */
  refunds: Refund['state'] | 'declined' = 'succeeded';
  allowsFreezes = true;
  allowsCaptures = true;
  allowsTransfers = true;
  hasBills = true;
  /** Changes the bills on their way out. */
  plant = (lines: Line[]): Line[] => lines;

  now(): number {
    return this.clock ?? Date.now();
  }

  find(merchant: Merchant, test: (trade: Trade) => boolean): Trade | undefined {
    return this.trades.find((trade) => trade.merchant === merchant && test(trade));
  }

  /** A number can be sent again, but only with the same parameters. */
  start(details: Omit<Trade, 'state' | 'received' | 'id' | 'refunds'>): Trade {
    const known = this.find(details.merchant, ({ reference }) => reference === details.reference);
    if (known) {
      assert.deepEqual(details.request, known.request, 'A number was used again with other parameters.');
      return known;
    }
    const trade: Trade = { ...details, state: 'open', received: 0, id: digits(), refunds: [] };
    this.trades.push(trade);
    return trade;
  }

  /** The guest pays, or agrees to the freeze. */
  pay(trade: Trade): void {
    assert.equal(trade.state, 'open');
    assert.ok(this.now() <= (trade.expiresAt ?? Infinity), 'The checkout has expired.');
    if (trade.freezes) trade.state = 'frozen';
    else this.receive(trade, trade.amount);
  }

  receive(trade: Trade, amount: number): void {
    assert.ok(amount > 0 && amount <= trade.amount, `${amount} cannot be taken of ${trade.amount}.`);
    Object.assign(trade, { state: 'paid', received: amount, paidAt: this.now() });
  }

  /** Returns nothing if it is declined. */
  refund(trade: Trade, reference: string, amount: number): Refund | undefined {
    assert.equal(trade.state, 'paid', 'Only money that has arrived can be refunded.');
    const known = trade.refunds.find((refund) => refund.reference === reference);
    if (known) {
      assert.equal(amount, known.amount, 'A refund’s number was used again with another amount.');
      return known;
    }
    assert.ok(refundedOf(trade) + amount <= trade.received, 'The refunds exceed the payment.');
    if (this.refunds === 'declined') return undefined;
    const refund = { reference, id: digits(), amount, state: this.refunds, at: this.now() };
    trade.refunds.push(refund);
    return refund;
  }

  /** What moved in the day that begins at `from`, with a fee of 0.6%. */
  lines(merchant: Merchant, from: number, { returnsFees = true } = {}): Line[] {
    const feeOf = (amount: number) => Math.round(amount * 0.006);
    const paid = this.trades.filter((trade) => trade.merchant === merchant && trade.state === 'paid');
    const lines = paid.flatMap((trade): Line[] => [
      { trade, amount: trade.received, fee: feeOf(trade.received), at: trade.paidAt ?? 0 },
      ...trade.refunds
        .filter(({ state }) => state === 'succeeded')
        .map((refund) => ({ ...refund, trade, refund, fee: returnsFees ? -feeOf(refund.amount) : 0 })),
    ]);
    return this.plant(lines.filter(({ at }) => at >= from && at < from + DAY));
  }
}
