// A draft of a record that someone else may save first. Their changes are then merged in, and nothing typed is lost.
import { reactive, shallowRef, type Ref } from 'vue';
import { problemOf, unwrap, type Call } from '../../shared/api';

/** A part of the draft that both people changed, each in their own way. */
export interface Clash {
  key: string;
  /** Exchanges the value in the draft, at first one's own, for the other. */
  swap(): void;
}

export interface Merge {
  /** The parts of the draft that only the other person changed. */
  taken: string[];
  clashes: Clash[];
}

export interface Edit<Draft extends object = object, Answer = never> {
  draft: Draft;
  /** What the other person did, from a refused save until the next one. */
  merge: Ref<Merge | undefined>;
  /** Moves on to the latest version of the record. */
  catchUp(): Promise<void>;
  /** Sends a change, which the server refuses unless the draft rests on the latest version. */
  update(send: (headers: Record<string, string>) => Call<Answer>): Promise<void>;
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function mergeInto<Draft extends object>(draft: Draft, base: Draft, theirs: Draft): Merge {
  const taken: string[] = [];
  const clashes: Clash[] = [];
  for (const key in theirs) {
    if (same(theirs[key], base[key]) || same(theirs[key], draft[key])) continue;
    if (same(draft[key], base[key])) {
      draft[key] = theirs[key];
      taken.push(key);
      continue;
    }
    let aside = theirs[key];
    clashes.push({ key, swap: () => void ([draft[key], aside] = [aside, draft[key]]) });
  }
  return { taken, clashes };
}

/** `record` is absent while creating. `toDraft` must share nothing with the record that editing could change. */
export function useEdit<Saved extends { version: number } | undefined, Draft extends object>(
  record: Saved,
  toDraft: (record: Saved) => Draft,
  readLatest: (record: NonNullable<Saved>) => Promise<NonNullable<Saved>>,
): Edit<Draft, NonNullable<Saved>> {
  const draft = reactive(toDraft(record)) as Draft;
  const merge = shallowRef<Merge>();
  let base = record;

  async function mergeLatest(): Promise<Merge | undefined> {
    if (!base) return undefined;
    const latest = await readLatest(base);
    const merged = mergeInto(draft, toDraft(base), toDraft(latest));
    base = latest;
    return merged;
  }

  return {
    draft,
    merge,
    async catchUp() {
      const merged = await mergeLatest();
      if (merged && merged.taken.length + merged.clashes.length > 0) merge.value = merged;
    },
    async update(send) {
      try {
        base = await unwrap(send({ 'If-Match': `"${base?.version}"` }));
        merge.value = undefined;
      } catch (error) {
        if (problemOf(error)?.code === 'stale_version') merge.value = await mergeLatest();
        throw error;
      }
    },
  };
}
