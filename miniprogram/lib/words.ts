import { inChinese } from './wx';

const zh = {
  loading: '请稍候…',
  retry: '重试',
  back: '返回',
  unreachable: '网络连接不上，请检查网络后重试。',
  unexpected: '出了点问题。请重试，或把微信更新到最新版本。',
  signIn: '登录',
  signInText: '第一次使用，请验证手机号。以后用微信就能直接登录。',
  oneTap: '手机号快捷登录',
  byCode: '用短信验证码登录',
  noPhone: '没有取得手机号。可以再试一次，或改用短信验证码。',
  pay: '微信支付',
  freezes: '符合条件可先免付，结束后按实际费用扣款。',
  consent: '付款前会询问是否接收这笔订单的提醒，不同意也可以付款。',
  otherMember: '这笔订单属于另一个手机号。请在「我的」里退出后重新登录。',
  foreignCode: '这不是门店的二维码，也不是团购券。',
  scanAgain: '重新扫码',
};

const en: typeof zh = {
  loading: 'One moment…',
  retry: 'Try again',
  back: 'Go back',
  unreachable: 'Could not connect. Check your connection and try again.',
  unexpected: 'Something went wrong. Try again, or update WeChat.',
  signIn: 'Sign in',
  signInText: 'Confirm your phone number this once. From then on, WeChat signs you in.',
  oneTap: 'Use my phone number',
  byCode: 'Get a code by text instead',
  noPhone: 'We did not get your number. Try again, or get a code by text.',
  pay: 'Pay with WeChat Pay',
  freezes: 'If you qualify, nothing is charged now. Afterwards we take what you owe.',
  consent: 'We first ask whether you want reminders about this order. You can pay either way.',
  otherMember: 'This order belongs to another phone number. Sign out under Account, and sign in again.',
  foreignCode: 'That is neither one of our codes nor a voucher.',
  scanAgain: 'Scan again',
};

/** In WeChat's language. */
export const words = (): typeof zh => (inChinese() ? zh : en);
