import { useRouter } from 'vue-router';

/** Goes back a page, or to `parent` when this one was opened directly. */
export function useBack(): (parent: string) => void {
  const router = useRouter();
  return (parent) => (router.options.history.state.back ? router.back() : void router.replace(parent));
}
