import { startAddress } from '../../lib/guestApp';

Page({
  data: { address: '' },

  async onLoad(query: PageQuery) {
    this.setData({ address: await startAddress(query) });
  },
});
