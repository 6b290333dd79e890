// A trip to WeChat loads the app afresh, so a page that wants its choices back puts them into an address.
import { onScopeDispose } from 'vue';

let describe: (() => string | undefined) | undefined;

export function returnPath(): string {
  return describe?.() ?? location.pathname + location.search;
}

export function useReturnPath(path: () => string | undefined): void {
  describe = path;
  onScopeDispose(() => {
    if (describe === path) describe = undefined;
  });
}
