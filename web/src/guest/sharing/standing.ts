// Where a member's own book stands, from its whereabouts and its listing together.
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { IconName } from '../../shared/LineIcon.vue';
import type { Tone } from '../ui/tone';

const LOOKS = {
  arriving: { icon: 'cabinet', tone: 'warning' },
  in_review: { icon: 'clock', tone: 'warning' },
  listed: { icon: 'check', tone: 'good' },
  rejected: { icon: 'info', tone: 'warning' },
  recalled: { icon: 'refund', tone: 'warning' },
  on_loan: { icon: 'book', tone: 'good' },
  awaited: { icon: 'clock', tone: 'warning' },
  missing: { icon: 'alert', tone: 'bad' },
  lost: { icon: 'alert', tone: 'bad' },
  not_put_in: { icon: 'info', tone: 'quiet' },
  removed: { icon: 'check', tone: 'quiet' },
} satisfies Record<string, { icon: IconName; tone: Tone }>;

const t = defineMessages(
  {
    arriving: { title: '等您放入', text: '请把书放进格口，再关好柜门。' },
    in_review: { title: '等待审核', text: '书已放好，谢谢！门店审核后，大家就能借到它。' },
    listed: { title: '已上架', text: '大家现在可以借到这本书。' },
    rejected: { title: '未通过审核', text: '请到书柜取回您的书。' },
    recalled: { title: '等您取回', text: '这本书不再外借，请到书柜取回。' },
    on_loan: { title: '已借出', text: '有人正在读您的书。' },
    awaited: { title: '等待归还', text: '有人已经预约或借走了它。书回到书柜后，您就可以取回。' },
    missing: { title: '门店正在查找', text: '书不在它该在的格口里，已通知门店。' },
    lost: { title: '遗失或损坏', text: '很抱歉。收到的赔偿金会转入您的余额。' },
    not_put_in: { title: '没有放入', text: '格口没有打开，或关门时里面没有书。您可以重新共享。' },
    removed: { title: '已取出', text: '这本书已不在书柜里。谢谢您的分享。' },
  },
  {
    arriving: { title: 'To be put in', text: 'Put the book in its cell, then close the door.' },
    in_review: {
      title: 'In review',
      text: 'The book is in, thank you. Once the shop approves it, others can borrow it.',
    },
    listed: { title: 'On the shelf', text: 'Others can borrow it now.' },
    rejected: { title: 'Not accepted', text: 'Please take your book back from the cabinet.' },
    recalled: { title: 'Ready to take back', text: 'It is no longer being lent. Pick it up from the cabinet.' },
    on_loan: { title: 'Out on loan', text: 'Somebody is reading your book.' },
    awaited: {
      title: 'On its way back',
      text: 'Somebody has reserved or borrowed it. You can take it once it is back.',
    },
    missing: { title: 'Being looked for', text: 'It is not in its cell, and the shop has been alerted.' },
    lost: {
      title: 'Lost or damaged',
      text: 'We are sorry. The compensation goes to your wallet once the borrower pays it.',
    },
    not_put_in: {
      title: 'Not put in',
      text: 'The cell did not open, or it closed without the book. You can share it again.',
    },
    removed: { title: 'Taken out', text: 'It is no longer in a cabinet. Thank you for sharing it.' },
  },
);

type Copy = Schemas['BookCopy'] & { can_open?: boolean };

function nameOf({ state, listing, can_open }: Copy): keyof typeof LOOKS {
  if (state === 'removed') return listing === 'in_review' ? 'not_put_in' : state;
  if (listing === 'recalled' && (state === 'on_loan' || (state === 'shelved' && can_open === false))) return 'awaited';
  return state === 'shelved' ? listing : state;
}

export function standingOf(copy: Copy) {
  const name = nameOf(copy);
  return { ...LOOKS[name], ...t[name] };
}
