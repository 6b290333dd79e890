import { decode, safePath } from '../../lib/address';
import { signInByText, signInSilently, signInWithPhone } from '../../lib/signInSteps';
import { runStep } from '../../lib/step';
import { words } from '../../lib/words';

Page({
  data: { t: words(), busy: false, error: '', needsPhone: false },
  path: '/',

  onLoad(query: PageQuery) {
    this.path = safePath(decode(query.path));
    return runStep(this, async () => this.setData({ needsPhone: !(await signInSilently(this.path)) }));
  },

  onPhoneNumber({ detail }: { detail: { code?: string } }) {
    return runStep(this, () => signInWithPhone(this.path, detail.code));
  },

  onByText() {
    return runStep(this, () => signInByText(this.path));
  },
});
