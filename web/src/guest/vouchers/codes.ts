// Voucher codes on their way from one screen to another.
import { ref } from 'vue';
import { stored } from '../../shared/storage';

/** What the mini-program scanned, until a screen takes it. Signing in on the way loads the app afresh. */
export const scannedCode = stored('wuren.scanned-voucher');

/** The voucher that a booking was made with. It is used once the booking holds its time, and not before. */
export const bookedWith = ref<{ orderId: string; code: string }>();
