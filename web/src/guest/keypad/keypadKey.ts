import { stored } from '../../shared/storage';

/** Outlives the page, which starts afresh when the key leaves the address, even where storage is blocked. */
export const keypadKey = stored('wuren.keypad-key');
