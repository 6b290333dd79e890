import { reactive } from 'vue';

/** Outlives its page, so that a guest who looks at one book comes back to the same list. */
export const search = reactive({ words: '', onlyAvailable: false });
