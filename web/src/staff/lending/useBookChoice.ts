// Which book is in someone's hand: a title that is found or typed, and a copy of it that is known or new.
import { computed, reactive, ref, toRef, watch } from 'vue';
import { useSettled } from '../../admin/useSettled';
import { allPages, api, messageOf, problemOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { dotted, present } from '../action';
import type { Field } from '../field';
import type { Cabinet, Copy } from '../records';
import { copyStatus, describeMarks, describePlace } from './copies';

const NEW = 'new';
const MOST_RESULTS = 5;

const t = defineMessages(
  {
    search: 'ISBN 或书名',
    searchHint: 'ISBN 印在封底的条形码上方。',
    searching: '正在查找…',
    which: '是哪本书',
    newTitle: '书目里没有，新建一条',
    title: '书名',
    author: '作者',
    price: '定价',
    whichCopy: '是哪一册',
    newCopy: '新的一册，以前没有登记过',
    endsLoan: '这一册的借阅会按已归还结束。',
    tag: '标签',
    tagHint: '书上电子标签的编号。没有可以不填。',
  },
  {
    search: 'ISBN or title',
    searchHint: 'The ISBN is above the bar code on the back cover.',
    searching: 'Searching…',
    which: 'Which book',
    newTitle: 'Not in the catalogue: add it',
    title: 'Title',
    author: 'Author',
    price: 'Price',
    whichCopy: 'Which copy',
    newCopy: 'A new copy, not yet on record',
    endsLoan: 'Its loan ends as returned.',
    tag: 'Tag',
    tagHint: 'The number of the book’s electronic tag, if it has one.',
  },
);

/** Without `copy_id`, the copy is new. */
export interface Book {
  title_id: string;
  title: string;
  copy_id?: string;
  tag?: string;
}

const looksLikeIsbn = (text: string) => /^(\d{9}[\dx]|\d{13})(\/|$)/i.test(text.replace(/[\s-]/g, ''));

async function search(q: string) {
  if (!q) return { q, titles: [] };
  const { items } = await unwrap(api.GET('/admin/titles', { params: { query: { q, limit: MOST_RESULTS } } }));
  const titles = items.filter(({ retired }) => !retired);
  if (titles.length > 0 || !looksLikeIsbn(q)) return { q, titles };
  const known = await unwrap(api.GET('/isbn-lookup', { params: { query: { isbn: q } } })).catch(
    (error: unknown): Schemas['IsbnLookup'] => {
      // The title can still be typed when Open Library does not answer.
      if (problemOf(error)?.code === 'lookup_failed') return { isbn: q };
      throw error;
    },
  );
  return { q, titles, known };
}

/** `couldBe` says which of the copies on record this one might be. */
export function useBookChoice({ sensing }: Cabinet, couldBe: (copy: Copy) => boolean) {
  const typed = ref('');
  const wanted = useSettled(() => typed.value.trim());
  const results = useLoad(() => search(wanted.value), [wanted]);
  const found = computed(() => {
    const answer = results.data.value;
    return answer?.q && answer.q === typed.value.trim() ? answer : undefined;
  });

  const titleId = ref('');
  const draft = reactive({ title: '', author: '', price: undefined as number | undefined });
  watch(found, (next) => {
    const [first, second] = next?.titles ?? [];
    titleId.value = !next || second ? '' : (first?.id ?? NEW);
    const title = next?.known ? next.known.title : next?.q;
    Object.assign(draft, { title: title ?? '', author: next?.known?.author ?? '', price: undefined });
  });

  const onRecord = useLoad(async () => {
    const title_id = titleId.value;
    if (!title_id || title_id === NEW) return { title_id, copies: [] };
    const copies = await allPages((page) => api.GET('/admin/copies', { params: { query: { ...page, title_id } } }));
    return { title_id, copies: copies.filter(couldBe) };
  }, [titleId]);
  const copies = computed(() => {
    const answer = onRecord.data.value;
    return answer?.title_id === titleId.value ? answer.copies : undefined;
  });
  const copyId = ref('');
  const tag = ref('');
  watch(copies, (next) => (copyId.value = next?.length === 0 ? NEW : ''));
  const copy = computed(() => copies.value?.find(({ id }) => id === copyId.value));

  function searchField(): Field {
    const error = results.error.value ?? onRecord.error.value;
    const isWaiting = typed.value.trim() !== '' && !(found.value && copies.value);
    const complaint = isWaiting ? (error ? messageOf(error) : t.searching) : undefined;
    const hint = complaint ?? (found.value ? undefined : t.searchHint);
    return { kind: 'isbn', label: t.search, model: typed, field: 'isbn', required: true, complaint, hint };
  }

  function titleFields(titles: Schemas['TitleCard'][]): Field[] {
    const options = [
      ...titles.map(({ id, title, author }) => ({ value: id, label: dotted(title, author) })),
      ...(titles.length > 0 && looksLikeIsbn(wanted.value) ? [] : [{ value: NEW, label: t.newTitle }]),
    ];
    const which: Field = { kind: 'list', label: t.which, model: titleId, field: 'title_id', options, required: true };
    if (titleId.value !== NEW) return [which];
    return [
      which,
      { kind: 'text', label: t.title, model: toRef(draft, 'title'), field: 'title', required: true },
      { kind: 'text', label: t.author, model: toRef(draft, 'author'), field: 'author', half: true },
      { kind: 'money', label: t.price, model: toRef(draft, 'price'), field: 'price', half: true },
    ];
  }

  function copyFields(known: Copy[]): Field[] {
    const options = known.map((one) => ({
      value: one.id,
      label: dotted(describePlace(one) || copyStatus(one.state).label, describeMarks(one)),
    }));
    return present<Field>([
      known.length > 0 && {
        kind: 'list',
        label: t.whichCopy,
        model: copyId,
        options: [{ value: NEW, label: t.newCopy }, ...options],
        hint: copy.value && ['on_loan', 'lost'].includes(copy.value.state) ? t.endsLoan : undefined,
        required: true,
      },
      sensing === 'tag' &&
        copyId.value === NEW && { kind: 'text', label: t.tag, model: tag, field: 'tag', hint: t.tagHint },
    ]);
  }

  /** A title is added once, even if what follows is refused and sent again. */
  let added: { from: string; title: Schemas['BookTitle'] } | undefined;
  async function addTitle(): Promise<Schemas['BookTitle']> {
    const author = draft.author.trim() || undefined;
    const body = { title: draft.title.trim(), author, price: draft.price, isbn: found.value?.known?.isbn };
    const from = JSON.stringify(body);
    if (added?.from !== from) added = { from, title: await unwrap(api.POST('/admin/titles', { body })) };
    return added.title;
  }

  return {
    fields: (): Field[] => [
      searchField(),
      ...(found.value ? titleFields(found.value.titles) : []),
      ...(titleId.value && copies.value ? copyFields(copies.value) : []),
    ],
    /** The book that was chosen. A new title joins the catalogue now. */
    async book(): Promise<Book> {
      const { id, title } = found.value?.titles.find((one) => one.id === titleId.value) ?? (await addTitle());
      return { title_id: id, title, copy_id: copy.value?.id, tag: tag.value.trim() || undefined };
    },
    clear(): void {
      typed.value = tag.value = '';
      // The next book may have the same words, and must then find the title that was just added.
      void results.reload();
    },
  };
}
