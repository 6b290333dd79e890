// What WeChat puts into its browser. Its JS-SDK only wraps this, and would have to come from a CDN.
import { ApiError } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

interface Bridge {
  invoke(name: string, input: object, done: (result: { err_msg?: string }) => void): void;
}

const READY_LIMIT_MS = 5000;

const t = defineMessages(
  { failed: '微信没能完成这一步。请重试，或把微信更新到最新版本。' },
  { failed: 'WeChat could not complete this step. Try again, or update WeChat.' },
);

function loadBridge(): Promise<Bridge> {
  return new Promise((resolve, reject) => {
    function look(): void {
      const { WeixinJSBridge: bridge } = window as { WeixinJSBridge?: Bridge };
      if (bridge?.invoke) resolve(bridge);
    }
    look();
    document.addEventListener('WeixinJSBridgeReady', look, { once: true });
    setTimeout(() => reject(new ApiError(t.failed)), READY_LIMIT_MS);
  });
}

/** Resolves to false if the guest backed out. True proves nothing about money: only the server knows that. */
export async function callWeChat(name: string, input: object): Promise<boolean> {
  const bridge = await loadBridge();
  const { err_msg: outcome = '' } = await new Promise<{ err_msg?: string }>((done) => bridge.invoke(name, input, done));
  if (/cancel/.test(outcome)) return false;
  if (/:(fail|function_not_exist|access_denied)/.test(outcome)) throw new ApiError(t.failed);
  return true;
}

/** Opens one of the mini-program's own pages over this one. */
export async function openNativePage(
  page: 'sign-in' | 'scan' | 'pay' | 'transfer',
  query: Record<string, string>,
): Promise<void> {
  const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const url = `/pages/${page}/${page}?${pairs.join('&')}`;
  // Its answer is not awaited, as this page may be hidden before it comes.
  (await loadBridge()).invoke('invokeMiniProgramAPI', { name: 'navigateTo', arg: { url } }, () => undefined);
}
