// A buyer's code, scanned or typed, and what it entitles them to.
import { computed, ref, shallowRef } from 'vue';
import { can } from '../../admin/session';
import type { Tone } from '../../admin/ui/tone';
import { wordFor } from '../../admin/words';
import { useLoad, type Load } from '../../shared/useLoad';
import { present, type Action } from '../action';
import type { StaffPurchase } from '../records';
import { useCurrent } from '../useCurrent';
import { t } from './handoverWording';
import { readPurchases, sendFulfilment } from './purchases';

type Verdict = keyof typeof t.verdicts;

export interface Finding {
  verdict: Verdict;
  tone: Tone;
  purchase?: StaffPurchase;
  actions: Action[];
}

const VERDICTS: Record<string, Verdict> = {
  pending_payment: 'unpaid',
  paid: 'owed',
  fulfilled: 'fulfilled',
  refunding: 'refunded',
  refunded: 'refunded',
};

const TONES: Partial<Record<Verdict, Tone>> = { owed: 'coming', done: 'good', unknown: 'warning' };

/** A Chinese keyboard may type wide digits. Any other QR code is nobody's, and is not sent. */
async function purchaseWith(text: string): Promise<StaffPurchase | undefined> {
  const code = text.normalize('NFKC').replace(/[\s-]/g, '');
  return /^\d{1,40}$/.test(code) ? (await readPurchases({ code })).items[0] : undefined;
}

export function useHandover() {
  const typed = ref('');
  const scanning = ref(false);
  /** A new object each time, so that a code which is shown twice reads as already collected. */
  const shown = shallowRef<{ code: string; handedOver?: boolean }>();

  const lookup = useCurrent(
    'board',
    useLoad(async () => {
      const asked = shown.value;
      return { asked, purchase: asked && (await purchaseWith(asked.code)) };
    }, [shown]),
  );

  const data = computed((): Finding | undefined => {
    const { asked, purchase } = lookup.data.value ?? {};
    // The last buyer's goods must never stand under the next one's code.
    if (!asked || asked !== shown.value) return undefined;
    const found = purchase ? wordFor(VERDICTS, purchase.state, 'void') : 'unknown';
    const verdict = found === 'fulfilled' && asked.handedOver ? 'done' : found;
    const confirm = async (owed: StaffPurchase) => {
      // Set first, since the news of it can come before the answer.
      asked.handedOver = true;
      await sendFulfilment(owed).catch((error: unknown) => {
        asked.handedOver = false;
        throw error;
      });
      await lookup.reload();
    };
    const actions = present<Action>([
      verdict === 'owed' &&
        purchase &&
        can('operate') && { label: t.confirm, main: true, run: () => confirm(purchase) },
    ]);
    return { verdict, tone: TONES[verdict] ?? 'bad', purchase, actions };
  });

  /** The box is emptied, since a hand scanner would add the next code to the last. */
  function find(code = typed.value): void {
    if (!code.trim()) return;
    shown.value = { code };
    typed.value = '';
    scanning.value = false;
  }

  function toggleCamera(): void {
    scanning.value = !scanning.value;
    shown.value = undefined;
  }

  const finding: Load<Finding> = { ...lookup, data };
  return { typed, scanning, code: computed(() => shown.value?.code), finding, find, toggleCamera };
}
