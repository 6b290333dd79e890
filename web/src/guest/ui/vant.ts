// The parts of Vant that the app uses, each with its own styles, so that the rest stays out of the bundle.
import 'vant/es/button/style/index.mjs';
import 'vant/es/field/style/index.mjs';
import 'vant/es/image-preview/style/index.mjs';
import 'vant/es/loading/style/index.mjs';
import 'vant/es/popup/style/index.mjs';
import 'vant/es/skeleton/style/index.mjs';
import 'vant/es/switch/style/index.mjs';
import 'vant/es/toast/style/index.mjs';

export {
  Button as VanButton,
  Field as VanField,
  Loading as VanLoading,
  Popup as VanPopup,
  Skeleton as VanSkeleton,
  Switch as VanSwitch,
  showImagePreview,
  showToast,
} from 'vant';
