import { decode, safePath } from '../../lib/address';
import { backToGuestApp } from '../../lib/guestApp';
import { scan } from '../../lib/scan';
import { runStep } from '../../lib/step';
import { words } from '../../lib/words';

Page({
  data: { t: words(), busy: false, error: '' },
  path: '/',

  onLoad(query: PageQuery) {
    this.path = safePath(decode(query.path));
    return this.start();
  },

  start() {
    return runStep(this, () => scan(this.path));
  },

  leave() {
    return backToGuestApp(this.path);
  },
});
