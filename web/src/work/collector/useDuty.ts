import { computed, onScopeDispose, reactive, ref, watch } from 'vue';
import { findPhone } from '../../guest/nearby/position';
import { api, ApiError, unwrap, type Schemas } from '../../shared/api';
import { onNotice } from '../../shared/push';
import { site } from '../../shared/site';
import { stored } from '../../shared/storage';
import { useWakeLock } from './useWakeLock';

const REPORT_EVERY_MS = 5000;
const SEND_WITHIN_MS = 10_000;
const FRESH_FIX = { enableHighAccuracy: true, maximumAge: 3000 };

/** What became of the latest report. */
export type Signal = 'starting' | 'sent' | 'insecure' | 'refused' | 'unlocated' | 'unsent';

function signalOf(failure: unknown): Signal {
  if (failure instanceof ApiError) return 'unsent';
  if (!isSecureContext) return 'insecure';
  const isRefusal = failure instanceof GeolocationPositionError && failure.code === failure.PERMISSION_DENIED;
  return isRefusal ? 'refused' : 'unlocated';
}

/** A report that hangs would hold up all the later ones. */
async function send(body: Schemas['Location']): Promise<void> {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), SEND_WITHIN_MS);
  await unwrap(api.PUT('/collector/position', { body, signal: abort.signal })).finally(() => clearTimeout(timer));
}

/** Reports the phone's position for as long as the collector wants to be on duty. */
export function useDuty(collector: () => Schemas['CollectorDay'] | undefined) {
  // Both outlast a reload, as a phone may drop the page while the camera or a map app is open.
  const whoIsOn = stored('wuren.collector-on-duty');
  const pretending = stored('wuren.collector-pretends');
  const on = computed(() => whoIsOn.value === collector()?.id);
  /** Someone who tries a sandbox out is rarely near its shop. */
  const pretends = computed({
    get: () => Boolean(site.value?.sandbox && pretending.value),
    set: (yes) => (pretending.value = yes ? 'yes' : null),
  });
  const signal = ref<Signal>('starting');
  let reporting = false;
  let sending: Promise<unknown> = Promise.resolve();
  let gone = false;

  async function locate(): Promise<Schemas['Location']> {
    const id = collector()?.shop_id;
    const shop = pretends.value && id ? await unwrap(api.GET('/shops/{id}', { params: { path: { id } } })) : undefined;
    return shop?.location ?? findPhone(FRESH_FIX);
  }

  async function report(): Promise<void> {
    if (!on.value || reporting) return;
    reporting = true;
    try {
      const location = await locate();
      if (!on.value || gone) return;
      await (sending = send(location));
      signal.value = 'sent';
    } catch (failure) {
      signal.value = signalOf(failure);
    } finally {
      reporting = false;
    }
  }

  function start(): void {
    signal.value = 'starting';
    whoIsOn.value = collector()?.id ?? null;
  }

  async function end(): Promise<void> {
    whoIsOn.value = null;
    // A report that landed afterwards would put them back on duty. If either call fails, the position soon goes stale.
    await Promise.allSettled([sending]);
    await Promise.allSettled([api.DELETE('/collector/position')]);
  }

  const timer = setInterval(report, REPORT_EVERY_MS);
  const stopListening = onNotice(({ type }) => (type === 'hello' || type === 'clock') && void report());
  watch([on, pretends], report);
  document.addEventListener('visibilitychange', report);
  onScopeDispose(() => {
    gone = true;
    clearInterval(timer);
    stopListening();
    document.removeEventListener('visibilitychange', report);
  });

  return reactive({ on, signal, pretends, keepsAwake: useWakeLock(on), start, end });
}
