// The parts of Vant that the app uses, each with its own styles, so that the rest stays out of the bundle.
import 'vant/es/button/style/index.mjs';
import 'vant/es/field/style/index.mjs';
import 'vant/es/image-preview/style/index.mjs';
import 'vant/es/loading/style/index.mjs';
import 'vant/es/popup/style/index.mjs';
import 'vant/es/skeleton/style/index.mjs';
import 'vant/es/switch/style/index.mjs';
import 'vant/es/toast/style/index.mjs';
import { Button } from 'vant';
import { h, type FunctionalComponent } from 'vue';
import { loadWords } from '../../shared/loadWording';

/** While it is busy, Vant's button holds only a spinner, and would have no name. */
const NamedButton: FunctionalComponent = (_, { attrs, slots }) =>
  h(Button, { ...(attrs.loading ? { 'aria-label': loadWords.loading } : {}), ...attrs }, slots);
NamedButton.inheritAttrs = false;
export const VanButton = NamedButton as unknown as typeof Button;

export {
  Field as VanField,
  ImagePreview as VanImagePreview,
  Loading as VanLoading,
  Popup as VanPopup,
  Skeleton as VanSkeleton,
  Switch as VanSwitch,
  showToast,
} from 'vant';
