import { decode } from '../../lib/address';
import { backToGuestApp } from '../../lib/guestApp';
import { runStep } from '../../lib/step';
import { confirmTransfer } from '../../lib/transfer';
import { words } from '../../lib/words';

Page({
  data: { t: words(), busy: false, error: '' },
  transferId: '',
  path: '/wallet',

  onLoad(query: PageQuery) {
    this.transferId = decode(query.id);
    return this.start();
  },

  start() {
    return runStep(this, () => confirmTransfer(this.transferId));
  },

  leave() {
    return backToGuestApp(this.path);
  },
});
