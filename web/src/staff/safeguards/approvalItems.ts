// Guests who wait for staff: at a door, with a night booking, or with a name to verify.
import { shallowReactive } from 'vue';
import { catalog, zoneOf } from '../../admin/catalog';
import { nameOf } from '../../admin/lists';
import { formatPhone } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import { wordFor } from '../../admin/words';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { isBooking } from '../../shared/orders';
import { formatDateTime, formatTime } from '../../shared/time';
import { dotted, present, type Action, type FormAction } from '../action';
import { useItems, type Item, type Items } from '../item';
import { describeOrder } from '../orders/orderSummary';
import type { StaffOrder } from '../records';
import { t } from './approvalWording';

type Identity = Schemas['Identity'];

/** What staff have asked to see. It goes with the page, since each look is logged. */
type Seen = Map<string, { number?: string | null; photo?: string | null }>;

function decline(subject: string, effect: string, reasons: string[], send: (reason: string) => Promise<unknown>) {
  return { ...t.decline, subject, effect, reasons, form: () => ({ send }) } satisfies FormAction;
}

export function nightItem(order: StaffOrder): Item {
  const { id, member, shop, expires_at } = order;
  const { what, when } = describeOrder(order);
  const title = dotted(what, when);
  const answer = (verb: 'approve' | 'reject', reason?: string) =>
    unwrap(api.POST(`/admin/orders/{id}/${verb}`, { ...at(id), body: { reason } }));
  const actions: Action[] = [
    { ...t.approve, main: true, run: () => answer('approve') },
    decline(title, t.nightEffect, t.nightReasons, (reason) => answer('reject', reason)),
  ];
  return {
    id,
    icon: 'clock',
    tone: 'warning',
    title,
    place: dotted(shop.name, member.name, formatPhone(member.phone), isBooking(order) && t.persons(order.persons)),
    links: [{ to: `/orders/${id}`, label: t.order }],
    history: expires_at ? t.answerBy(formatTime(expires_at, shop.timezone)) : undefined,
    actions: can('operate') ? actions : [],
  };
}

function entryItem(request: Schemas['EntryRequest'], seen: Seen): Item {
  const { id, shop_id, asked_at, has_new_portrait } = request;
  const [key, title] = [`${id} ${asked_at}`, dotted(request.name, formatPhone(request.phone))];
  const doubt = wordFor(t.clearances, request.clearance, '');
  const answer = (verb: 'approve' | 'reject', reason?: string) =>
    unwrap(api.POST(`/admin/entry-requests/{id}/${verb}`, { ...at(id), body: { reason } }));
  const look = async () =>
    seen.set(key, { photo: (await unwrap(api.GET('/admin/entry-requests/{id}/portrait', at(id)))).portrait });
  return {
    id,
    icon: 'door',
    tone: doubt ? 'bad' : 'warning',
    title,
    status: doubt ? { label: doubt, tone: 'bad' } : undefined,
    place: dotted(
      nameOf(catalog.shops, shop_id),
      request.space_name,
      request.verified ? t.verified : t.unverified,
      !request.is_booker && t.friend,
    ),
    links: [{ to: `/orders/${request.order_id}`, label: t.order }],
    advice: present([t.entryAdvice, has_new_portrait && t.portraitAdvice]).join(' '),
    picture: seen.get(key)?.photo,
    history: asked_at ? formatDateTime(asked_at, zoneOf(shop_id)) : undefined,
    actions: [
      has_new_portrait && can('inspect') && !seen.has(key)
        ? { label: t.seePortrait, main: true, run: look }
        : { ...t.approve, main: true, run: () => answer('approve') },
      decline(title, t.entryEffect, t.entryReasons, (reason) => answer('reject', reason)),
    ],
  };
}

export const readDocument = ({ id }: Identity) => unwrap(api.GET('/admin/identities/{id}/document', at(id)));

export function rejectIdentity({ id, name }: Identity): FormAction {
  return decline(name, t.identityEffect, t.identityReasons, (reason) =>
    unwrap(api.POST('/admin/identities/{id}/reject', { ...at(id), body: { reason } })),
  );
}

function identityItem(identity: Identity, seen: Seen): Item {
  const { id, shop_id, submitted_at } = identity;
  const key = `${id} ${submitted_at}`;
  const document = seen.get(key);
  async function approve(): Promise<void> {
    seen.delete(key);
    await unwrap(api.POST('/admin/identities/{id}/approve', at(id)));
  }
  return {
    id,
    icon: 'person',
    tone: 'warning',
    title: identity.name,
    place: dotted(nameOf(catalog.shops, shop_id), t.documents[identity.document], t.born(identity.born_on)),
    remarks: [{ by: t.number, text: document?.number ?? identity.masked_number }],
    advice: t.identityAdvice,
    picture: document?.photo,
    history: formatDateTime(submitted_at, zoneOf(shop_id)),
    actions: [
      document
        ? { ...t.approve, main: true, run: approve }
        : { label: t.seeDocument, main: true, run: async () => seen.set(key, await readDocument(identity)) },
      rejectIdentity(identity),
    ],
  };
}

/** The lists that the signed-in role has, the most urgent first. */
export function useApprovals(): { kind: keyof typeof t.lists; list: Items }[] {
  const seen: Seen = shallowReactive(new Map());
  const live = { news: 'alert' as const, filters: [] };
  const entries = useItems({
    ...live,
    page: (cursor) => unwrap(api.GET('/admin/entry-requests', { params: { query: { cursor } } })),
    describe: (request) => entryItem(request, seen),
    empty: () => ({ icon: 'door', title: t.none.entries }),
  });
  const nights = useItems({
    ...live,
    page: (cursor) => unwrap(api.GET('/admin/orders', { params: { query: { cursor, state: 'pending_review' } } })),
    describe: nightItem,
    empty: () => ({ icon: 'clock', title: t.none.nights }),
  });
  const identities = () =>
    useItems({
      ...live,
      page: (cursor) => unwrap(api.GET('/admin/identities', { params: { query: { cursor, state: 'pending' } } })),
      describe: (identity) => identityItem(identity, seen),
      empty: () => ({ icon: 'person', title: t.none.identities }),
    });
  return [
    { kind: 'entries', list: entries },
    { kind: 'nights', list: nights },
    ...(can('inspect') ? [{ kind: 'identities', list: identities() } as const] : []),
  ];
}
