import { onMounted, reactive, ref } from 'vue';
import { requireSignIn } from '../account/signIn';
import { scannedCode } from './codes';

/** The sheet in which a guest enters a code. It opens by itself for one that they have just scanned. */
export function useVoucherEntry() {
  const shown = ref(false);
  const code = ref('');

  async function open(): Promise<void> {
    shown.value = await requireSignIn();
    code.value = scannedCode.value ?? code.value;
    scannedCode.value = null;
  }

  onMounted(() => scannedCode.value && open());
  return reactive({ shown, code, open });
}
