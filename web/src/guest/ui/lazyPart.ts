import { defineAsyncComponent, h, type AsyncComponentLoader, type Component } from 'vue';
import LoadState from './LoadState.vue';

/** A part of a page that is fetched when it first shows. Only a fresh load learns its name after an upgrade. */
export function lazyPart<T extends Component>(loader: AsyncComponentLoader<T>): T {
  const errorComponent = ({ error }: { error: unknown }) => h(LoadState, { error, onRetry: () => location.reload() });
  return defineAsyncComponent({ loader, errorComponent });
}
