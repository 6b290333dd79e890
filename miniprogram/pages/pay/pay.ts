import { decode, safePath } from '../../lib/address';
import { backToGuestApp } from '../../lib/guestApp';
import { hasPaid, loadBill, pay } from '../../lib/pay';
import type { Bill } from '../../lib/pay';
import { runStep } from '../../lib/step';
import { words } from '../../lib/words';

Page({
  data: { t: words(), busy: false, error: '', bill: null as Bill | null },
  orderId: '',
  path: '/',
  left: false,

  onLoad(query: PageQuery) {
    this.orderId = decode(query.order);
    this.path = safePath(`/orders/${this.orderId}`);
    return this.load();
  },

  /** PayScore is a mini-program of its own, which the guest comes back from. */
  async onShow() {
    if (this.data.bill && (await hasPaid(this.data.bill))) await this.leave();
  },

  load() {
    return runStep(this, async () => {
      const bill = await loadBill(this.orderId);
      if (bill.order.due > 0) this.setData({ bill });
      else await this.leave();
    });
  },

  onPay() {
    const { bill } = this.data;
    return runStep(this, async () => bill && (await pay(bill)) && this.leave());
  },

  async leave() {
    if (this.left) return;
    this.left = true;
    await backToGuestApp(this.path);
  },
});
