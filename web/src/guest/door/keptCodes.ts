// Keypad codes stay on the phone once shown, because they are needed most when the network is gone.
import { watch } from 'vue';
import { token, type Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { storedList } from '../../shared/storage';
import { toMillis } from '../../shared/time';

export type KeptCode = Schemas['KeypadCode'] & {
  /** The order's id, or the door link's token. */
  visit: string;
  door: Schemas['Door'];
  zone: string;
  /** The booking as it was when the code was shown. */
  booked: { space_name: string; start: string; end: string };
};

const codes = storedList<KeptCode>('wuren.keypad-codes');
export const isCurrent = ({ valid_until }: KeptCode): boolean => now.value < toMillis(valid_until);

watch(token, (signedIn) => signedIn || (codes.value = []));

/** Even if it seems to be over: without a network, only the phone's own clock says so. */
export function keptCode(visit: string): KeptCode | undefined {
  return codes.value.find((code) => code.visit === visit);
}

export function forgetCode(visit: string): void {
  codes.value = codes.value.filter((code) => code.visit !== visit && isCurrent(code));
}

export function keepCode(code: KeptCode): void {
  forgetCode(code.visit);
  codes.value = [...codes.value, code];
}
