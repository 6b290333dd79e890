// Voucher codes on their way from one screen to another.
import { ref } from 'vue';

/** What the mini-program scanned, until a screen takes it. */
export const scannedCode = ref<string>();

/** The voucher that a booking was made with. It is used once the booking holds its time, and not before. */
export const bookedWith = ref<{ orderId: string; code: string }>();
