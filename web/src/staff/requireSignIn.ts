import { watch } from 'vue';
import type { Router } from 'vue-router';
import { token } from '../shared/api';

/** Sends whoever is signed out to /sign-in, from every page that is not `public`. */
export function requireSignIn(router: Router): void {
  router.beforeEach((to) => {
    if (to.meta.public || token.value) return true;
    return { path: '/sign-in', query: to.fullPath === '/' ? {} : { next: to.fullPath } };
  });

  // A token can end at any time: by expiry, by revocation, or by signing out in another tab.
  watch(token, () => {
    if (!token.value && !router.currentRoute.value.meta.public) void router.replace('/sign-in');
  });
}
