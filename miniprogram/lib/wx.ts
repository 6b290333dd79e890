// The one file that touches `wx`, and as much of its interface as is used.

/** The calls that answer through `success` and `fail`: what each takes, and what it gives. */
export interface Calls {
  login: [object, { code: string }];
  request: [
    { url: string; method: 'GET' | 'POST'; header: Record<string, string>; data?: object; timeout: number },
    { statusCode: number; data: unknown },
  ];
  scanCode: [object, { result: string }];
  requestSubscribeMessage: [{ tmplIds: string[] }, object];
  requestPayment: [{ timeStamp: string; nonceStr: string; package: string; signType: string; paySign: string }, object];
  openBusinessView: [{ businessType: string; extraData: Record<string, string> }, object];
  requestMerchantTransfer: [{ mchId: string; appId: string; package: string }, object];
  reLaunch: [{ url: string }, object];
  redirectTo: [{ url: string }, object];
  navigateBack: [object, object];
}

export interface Callbacks<Result> {
  success(result: Result): void;
  fail(reason: { errMsg: string }): void;
}

type Methods = { [Name in keyof Calls]?: (options: Calls[Name][0] & Callbacks<Calls[Name][1]>) => void };

/** An old WeChat lacks some of these. */
export type Wx = Methods & { getAppBaseInfo?(): { language: string } };

declare const wx: Wx;

/** WeChat's own reason, which is not fit to show. */
export class WxError extends Error {}

export function callWx<Name extends keyof Calls>(name: Name, input: Calls[Name][0]): Promise<Calls[Name][1]> {
  return new Promise((success, reject) => {
    const methods: Methods = wx;
    const fail = ({ errMsg }: { errMsg: string }) => reject(new WxError(errMsg));
    if (methods[name]) methods[name]?.({ ...input, success, fail });
    else fail({ errMsg: `${name}:fail not supported` });
  });
}

/** What `call` gives, or undefined if the guest backed out of it. */
export function unlessCancelled<T extends object>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error: unknown) => {
    if (error instanceof WxError && /cancel/.test(error.message)) return undefined;
    throw error;
  });
}

export const inChinese = (): boolean => (wx.getAppBaseInfo?.().language ?? 'zh').startsWith('zh');
