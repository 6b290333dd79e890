// Which pages are for whom. The server enforces it; this only keeps people from doors that would not open.
import { useRouter, type RouteMeta } from 'vue-router';
import { can, canEverywhere, type Permission } from './session';

declare module 'vue-router' {
  interface RouteMeta {
    /** Needs no sign-in. */
    public?: boolean;
    needs?: Permission;
    /** Not for someone who is limited to some shops. */
    everywhere?: boolean;
  }
}

export function isAllowed({ needs, everywhere }: RouteMeta): boolean {
  return !needs || (everywhere ? canEverywhere(needs) : can(needs));
}

export function useMayOpen(): (path: string) => boolean {
  const router = useRouter();
  return (path) => isAllowed(router.resolve(path).meta);
}
