import type { Schemas } from '../../shared/api';

function detectScene(): Schemas['Scene'] {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Mac.
  const handheld = /Android|iPhone|iPad|Mobile/i.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  if (!/MicroMessenger/i.test(userAgent)) return handheld ? 'mobile' : 'desktop';
  const { __wxjs_environment: environment } = window as { __wxjs_environment?: string };
  return environment === 'miniprogram' || /miniProgram/i.test(userAgent) ? 'mini_program' : 'wechat';
}

/** Where the guest is, which decides how they sign in and pay. */
export const scene = detectScene();

export const inMiniProgram = scene === 'mini_program';
export const inWeChat = scene === 'wechat' || inMiniProgram;
