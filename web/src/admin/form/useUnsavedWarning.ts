import { useDialog } from 'naive-ui';
import { computed, ref } from 'vue';
import { onBeforeRouteLeave } from 'vue-router';
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

const t = defineMessages(
  { title: '修改还没有保存', body: '现在离开，刚才的修改会丢失。', leave: '放弃修改', stay: '继续编辑' },
  {
    title: 'Your changes are not saved',
    body: 'If you leave now, they will be lost.',
    leave: 'Discard changes',
    stay: 'Keep editing',
  },
);

/** Asks before leaving a page whose draft has changed. */
export function useUnsavedWarning(draft: () => object) {
  const dialog = useDialog();
  const saved = ref(JSON.stringify(draft()));
  const unsaved = computed(() => JSON.stringify(draft()) !== saved.value);

  onBeforeRouteLeave(() => {
    if (!token.value || !unsaved.value) return true;
    return new Promise<boolean>((resolve) => {
      dialog.warning({
        title: t.title,
        content: t.body,
        positiveText: t.leave,
        negativeText: t.stay,
        onPositiveClick: () => resolve(true),
        onAfterLeave: () => resolve(false),
      });
    });
  });
  return { unsaved, markSaved: () => (saved.value = JSON.stringify(draft())) };
}
