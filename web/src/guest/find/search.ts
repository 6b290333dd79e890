import { reactive } from 'vue';
import { USUAL_MINUTES } from '../booking/useSelection';

interface Search {
  date?: string;
  /** "HH:MM", or "now". */
  time?: string;
  minutes: number;
  persons: number;
  kind?: string;
  /** A kind is free text, so the answers say which there are. One that was seen stays on offer. */
  kindsSeen: Set<string>;
}

/** Outlives its page, so that a guest who looks at one result comes back to the same list. */
export const search = reactive<Search>({ minutes: USUAL_MINUTES, persons: 1, kindsSeen: new Set() });
