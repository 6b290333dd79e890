// What WeChat Pay's routes have in common.
import { beijing, type Merchant } from './books';
import type { MockRequest } from './http';
import { WECHAT_SETUP, type WechatApp } from './wechatApps';

/** A status and a body. */
export type Outcome = [number, object?];

export interface Call extends MockRequest {
  merchant: Merchant;
  /** The part of the path that the route has as `*`. */
  number: string;
  fields: unknown;
}

export type Routes = Record<string, (call: Call) => Outcome>;

export const NUMBER = /^[\w|*-]{6,32}$/;
/** Public HTTPS without a query. Loopback has to do for that here. */
export const NOTIFY_URL = /^(?=.{1,255}$)(https:\/\/|http:\/\/127\.0\.0\.1:)[^?]+$/;

export const refuse = (status: number, code: string, message: string): Outcome => [status, { code, message }];
export const rfc3339 = (time: number): string => `${beijing(time).replace(' ', 'T')}+08:00`;

/** The merchants are bound to both of the apps. */
export const appOf = (appid: unknown): WechatApp | undefined =>
  (['official', 'mini_program'] as const).find((app) => WECHAT_SETUP[app].app_id === appid);
export const UNBOUND_APP = refuse(400, 'APPID_MCHID_NOT_MATCH', 'appid和mch_id不匹配，请检查后再试');
