import { onScopeDispose } from 'vue';
import { toast } from '../../guest/ui/toast';
import { defineMessages } from '../../shared/i18n';
import { onNotice } from '../../shared/push';
import { buzz } from './buzz';

/** By the state that the pickup was in as it left the collector's hands. They know of their own weighing and hand-back. */
const t = defineMessages<{ yours: string; left: Partial<Record<string, string>> }>(
  {
    yours: '门店给你派了一单',
    left: {
      accepted: '门店把你的一单改派给了别人',
      cancelled: '你的一单已取消，不用上门了',
      finished: '称重结果已确认',
      disputed: '用户对称重有异议，门店会核实',
    },
  },
  {
    yours: 'The shop has given you a pickup',
    left: {
      accepted: 'The shop gave one of your pickups to someone else',
      cancelled: 'One of your pickups was cancelled',
      finished: 'Your weighing was confirmed',
      disputed: 'A household disputed your weighing. The shop will check it.',
    },
  },
);

/** Says so when a pickup comes into the collector's hands or leaves them, except for one that they `claimed` themselves. */
export function useAssignmentNews(claimed: () => string | undefined): void {
  onScopeDispose(
    onNotice(({ type, data }) => {
      if (type !== 'assignment' || !data) return;
      const news = data.yours ? data.order_id !== claimed() && t.yours : t.left[data.state ?? ''];
      if (!news) return;
      toast(news);
      // Someone who is on the road does not watch the screen.
      buzz();
    }),
  );
}
