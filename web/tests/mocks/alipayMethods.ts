// What Alipay's methods have in common.
import { beijingTime, DAY, MINUTE, type Merchant } from './books';

export type Fields = Record<string, string>;

export interface Call {
  merchant: Merchant;
  /** The parameters beside `biz_content`. */
  common: Fields;
  content: unknown;
}

/** By name, without `alipay.` */
export type Methods = Record<string, (call: Call) => object>;

export const NUMBER = /^\w{1,64}$/;
export const AMOUNT = /^(?!0\.00$)\d{1,9}\.\d\d$/;
export const TIME = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/;
export const TIMEOUT = /^[1-9]\d*[mhd]$/;
export const SUBJECT = /^[^/=&]{1,256}$/;
export const BUYER_ID = '2088102177846880';

export const fen = (amount = ''): number => Math.round(Number(amount) * 100);
export const succeed = (fields: object): object => ({ code: '10000', msg: 'Success', ...fields });
export const refuse = (sub_code: string, sub_msg: string): object => ({
  code: '40004',
  msg: 'Business Failed',
  sub_code,
  sub_msg,
});
export const NO_PERMISSION = {
  code: '40006',
  msg: 'Insufficient Permissions',
  sub_code: 'isv.insufficient-isv-permissions',
  sub_msg: 'ISV权限不足',
};

export function expiry({ time_expire, timeout_express, pay_timeout }: Fields, now: number): number | undefined {
  if (time_expire) return beijingTime(time_expire);
  const timeout = timeout_express ?? pay_timeout;
  return timeout ? now + parseInt(timeout) * ({ h: 60 * MINUTE, d: DAY }[timeout.slice(-1)] ?? MINUTE) : undefined;
}
