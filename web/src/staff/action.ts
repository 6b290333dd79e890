// What staff can do, described once. The console shows an action as a dialog, and the phone app as a sheet.
import { readonly, ref, shallowRef } from 'vue';
import type { Field } from './field';

interface Offered {
  label: string;
  /** What to say once it has worked. */
  done?: string;
  /** The likely next step, which gets the prominent button. */
  main?: boolean;
}

export interface InstantAction extends Offered {
  run(): Promise<unknown>;
}

/** An action that says what it will do, and asks for whatever its form has. */
export interface FormAction extends Offered {
  /** What it is done to. */
  subject?: string;
  /** What will follow from it. */
  effect: string;
  /** Common reasons, to be picked instead of typed. Without them, no reason is asked for. */
  reasons?: string[];
  /** The form stays open once sent, to be sent again. */
  repeats?: boolean;
  /** Called while the dialog or sheet is set up, so its watchers end with that. */
  form(): Form;
}

export interface Form {
  fields?(): Field[];
  /** What the present values come to, such as a price. */
  summary?(): string | undefined;
  send(reason: string): Promise<unknown>;
  /** What to say once it has worked, if that depends on the answer. */
  done?(): string;
}

export type Action = InstantAction | FormAction;

/** The action whose form is open. It lives here because a live update can take away the button that opened it. */
export const asked = shallowRef<FormAction>();

const attempts = ref(0);

/** Rises after every action. A refusal counts too, since it often means that the screen was out of date. */
export const actionsTaken = readonly(attempts);

export async function take<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    attempts.value++;
  }
}

/** The entries whose condition held, as in `present([can('refund') && refund(order)])`. */
export function present<T>(entries: (T | false | null | undefined | '' | 0)[]): T[] {
  return entries.filter((entry): entry is T => Boolean(entry));
}

/** "Riverside · Bamboo Room", without the parts that are missing. */
export function dotted(...parts: (string | false | null | undefined | 0)[]): string {
  return present(parts).join(' · ');
}
