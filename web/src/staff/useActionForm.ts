import { computed, ref } from 'vue';
import { useForm } from '../admin/form/form';
import { defineMessages } from '../shared/i18n';
import { asked, take, type FormAction } from './action';

export const t = defineMessages(
  { reason: '原因', reasonHint: '会和你的名字一起记录下来' },
  { reason: 'Reason', reasonHint: 'Recorded with your name' },
);

/** The state of an action's dialog or sheet. `announce` shows that it worked. */
export function useActionForm(action: FormAction, announce: (done: string) => void) {
  const form = action.form();
  const reason = ref('');
  const { busy, submit } = useForm();

  function close(): void {
    // A slow answer must not close the form of a later action.
    if (asked.value === action) asked.value = undefined;
  }

  async function send(): Promise<void> {
    await take(() => form.send(reason.value.trim()));
    if (!action.repeats) close();
    const done = form.done?.() ?? action.done;
    if (done) announce(done);
  }

  return {
    fields: computed(() => form.fields?.() ?? []),
    summary: computed(() => form.summary?.()),
    reason,
    busy,
    close,
    submit: () => submit(send),
  };
}
