import { shallowRef, watch } from 'vue';
import { token } from '../../shared/api';
import { onNotice, type Notice } from '../../shared/push';

/** The latest `loan` notice. It follows the guest from page to page until they have dealt with it. */
export const reminder = shallowRef<Notice['data']>();

export const dismissReminder = () => (reminder.value = undefined);

onNotice(({ type, data }) => type === 'loan' && (reminder.value = data));
watch(token, dismissReminder);
