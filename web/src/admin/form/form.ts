// Puts each complaint, the console's own or the server's, under the input that it is about.
import { inject, nextTick, onScopeDispose, provide, ref, shallowReactive, type InjectionKey, type Ref } from 'vue';
import { messageOf, problemOf } from '../../shared/api';

export interface FieldProps {
  label: string;
  /** Where the API has this value, such as "bands[0].hourly". */
  field?: string;
  hint?: string;
  required?: boolean;
  /** Why the present value cannot be sent. It shows once the owner has tried to submit. */
  complaint?: string;
}

interface Field {
  path(): string | undefined;
  label?(): string;
  complaint(): string | undefined;
}

interface FormState {
  fields: Set<Field>;
  attempted: Ref<boolean>;
  refusal: Ref<{ path?: string; code?: string; message: string } | undefined>;
}

const FORM: InjectionKey<FormState> = Symbol('form');

function dotted(path: string): string {
  return `${path.replace(/\[(\d+)\]/g, '.$1')}.`;
}

/** The most exact input on screen that holds the value which the server named. */
function pathOnScreen(fields: Set<Field>, named?: string | null): string | undefined {
  if (!named) return undefined;
  return [...fields]
    .flatMap((field) => field.path() ?? [])
    .filter((path) => dotted(named).startsWith(dotted(path)))
    .sort((a, b) => b.length - a.length)[0];
}

async function revealFirstError(): Promise<void> {
  await nextTick();
  document.querySelector('[data-error]')?.scrollIntoView({ block: 'center', behavior: 'smooth' });
}

/** `fieldOfCode` places the refusals that name no field themselves. */
export function useForm(fieldOfCode: Partial<Record<string, string>> = {}) {
  const fields = shallowReactive(new Set<Field>());
  const attempted = ref(false);
  const busy = ref(false);
  const refusal: FormState['refusal'] = ref();

  /** Runs `work`, and shows why if it fails. */
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    refusal.value = undefined;
    try {
      await work();
    } catch (error) {
      const problem = problemOf(error);
      const path = pathOnScreen(fields, fieldOfCode[problem?.code ?? ''] ?? problem?.field);
      refusal.value = { path, code: problem?.code, message: messageOf(error) };
      await revealFirstError();
    } finally {
      busy.value = false;
    }
  }

  /** Like `attempt`, but only once no input has a complaint. */
  function submit(work: () => Promise<unknown>): Promise<void> {
    attempted.value = [...fields].some((field) => field.complaint());
    return attempted.value ? revealFirstError() : attempt(work);
  }

  provide(FORM, { fields, attempted, refusal });
  return { busy, attempt, submit };
}

/** Joins the surrounding form, if there is one. Returns what to show under the input. */
export function useField(field: Field): () => string | undefined {
  const form = inject(FORM, undefined);
  form?.fields.add(field);
  onScopeDispose(() => form?.fields.delete(field));
  return () => {
    const refusal = form?.refusal.value;
    if (refusal?.path && refusal.path === field.path()) return refusal.message;
    return form?.attempted.value ? field.complaint() : undefined;
  };
}

/** The way to take the server's refusal from under an input, once that holds something else. */
export function useCorrection(path: Field['path']): () => void {
  const refusal = inject(FORM, undefined)?.refusal;
  return () => {
    if (refusal?.value?.path && refusal.value.path === path()) refusal.value = undefined;
  };
}

/** The way to put advice under an input of the surrounding form, as a refusal would be. Without advice, it clears. */
export function useAdvice(): (advice?: { field: string; message: string }) => void {
  const form = inject(FORM, undefined);
  return (advice) => {
    if (!form) return;
    const path = pathOnScreen(form.fields, advice?.field);
    form.refusal.value = advice && path ? { path, message: advice.message } : undefined;
    if (path) void revealFirstError();
  };
}

/** The refusal that belongs to no input. A stale version is explained by `MergeNotice` instead. */
export function useFormError(): () => string | undefined {
  const form = inject(FORM, undefined);
  return () => {
    const refusal = form?.refusal.value;
    return refusal?.path || refusal?.code === 'stale_version' ? undefined : refusal?.message;
  };
}

/** Finds the label of the input for a draft's key. Drafts are flat: "first.price" is `first_price` or `price`. */
export function useLabels(): (key: string) => string | undefined {
  const form = inject(FORM, undefined);
  const holds = (key: string, path = '') => path.replace('.', '_') === key || path.replace(/^\w+\./, '') === key;
  return (key) => [...(form?.fields ?? [])].find((field) => holds(key, field.path()))?.label?.();
}
