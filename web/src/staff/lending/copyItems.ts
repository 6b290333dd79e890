// Copies as things to deal with: members' books to review, missing ones, and those of a title.
import { catalog, zoneOf } from '../../admin/catalog';
import { nameOf } from '../../admin/lists';
import { t as orders } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { listingName } from '../../shared/lendingWording';
import { formatMoment } from '../../shared/time';
import { dotted, present, type Action } from '../action';
import { useItems, type Item, type Items } from '../item';
import type { Copy } from '../records';
import { openCellOf, reviewActions } from './cellActions';
import { cellPath } from './cells';
import { copyStatus, describeMarks, describePlace } from './copies';
import { remove, retag, shelve, writeOff } from './stockActions';

export const t = defineMessages(
  {
    reviewIntro: '会员放进书柜的自己的书。通过审核后，别人才能借。',
    noneToReview: '没有待审核的图书',
    missingIntro: '不在该在的格口里，也不在任何会员名下的书。盘点时找到的会自动恢复。',
    noneMissing: '没有下落不明的书',
    added: (when: string) => `${when} 登记`,
  },
  {
    reviewIntro: 'Members’ own books, which others can borrow once you approve them.',
    noneToReview: 'No books to review',
    missingIntro: 'Books that are not in their cell, and that no member answers for. A stocktake can find them again.',
    noneMissing: 'No book is missing',
    added: (when) => `Added at ${when}`,
  },
);

function copyActions(copy: Copy): Action[] {
  if (!can('operate')) return [];
  if (copy.state === 'missing') return [{ ...shelve(copy), main: true }, writeOff(copy)];
  if (copy.state !== 'shelved') return copy.state === 'arriving' ? [] : [shelve(copy), retag(copy)];
  if (copy.listing === 'in_review') return present([openCellOf(copy), ...reviewActions(copy)]);
  return [remove(copy), retag(copy)];
}

export function copyItem(copy: Copy): Item {
  const { id, cabinet_id, cell, owner_id, listing, shop_id } = copy;
  const isHeldBack = copy.state === 'shelved' && listing !== 'listed';
  const status = isHeldBack ? { label: listingName(listing), tone: 'warning' as const } : copyStatus(copy.state);
  return {
    id,
    icon: 'book',
    tone: status.tone,
    title: copy.title,
    status,
    place: dotted(!cabinet_id && nameOf(catalog.shops, shop_id), describeMarks(copy)),
    links: present([
      owner_id && { to: `/members/${owner_id}`, label: orders.seeMember },
      cabinet_id && cell && { to: cellPath(cabinet_id, cell), label: describePlace(copy) },
    ]),
    history: dotted(
      copy.author,
      copy.isbn && `ISBN ${copy.isbn}`,
      t.added(formatMoment(copy.created_at, zoneOf(shop_id))),
    ),
    actions: copyActions(copy),
  };
}

function useCopies(filter: Partial<Pick<Copy, 'state' | 'listing'>>, noneTitle: () => string): Items {
  return useItems({
    news: 'alert',
    filters: [],
    page: (cursor) => unwrap(api.GET('/admin/copies', { params: { query: { cursor, ...filter } } })),
    describe: copyItem,
    empty: () => ({ icon: 'check', title: noneTitle() }),
  });
}

export const useCopiesToReview = () => useCopies({ listing: 'in_review', state: 'shelved' }, () => t.noneToReview);

export const useMissingCopies = () => useCopies({ state: 'missing' }, () => t.noneMissing);
