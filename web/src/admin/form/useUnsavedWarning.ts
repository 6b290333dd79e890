import { useDialog } from 'naive-ui';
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

/** Asks before leaving a page whose draft has changed. Returns the way to say that the draft was saved. */
export function useUnsavedWarning(draft: () => object): () => void {
  const dialog = useDialog();
  let saved = JSON.stringify(draft());

  onBeforeRouteLeave(() => {
    if (!token.value || JSON.stringify(draft()) === saved) return true;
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
  return () => (saved = JSON.stringify(draft()));
}
