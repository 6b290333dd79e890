<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { takesVouchers } from '../offerings';
import CallLink from '../ui/CallLink.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import type { CheckedVoucher } from '../vouchers/checkedVoucher';
import { bookedWith } from '../vouchers/codes';
import VoucherPicker from '../vouchers/VoucherPicker.vue';
import JoinWaitForm from '../waits/JoinWaitForm.vue';
import WaitPrompt from '../waits/WaitPrompt.vue';
import { useReturnPath } from '../wechat/returnPath';
import BookingRules from './BookingRules.vue';
import DiscountPicker from './DiscountPicker.vue';
import OrderBar from './OrderBar.vue';
import { bookingLink, presetFrom } from './preset';
import QuoteCard from './QuoteCard.vue';
import SelectionFields from './SelectionFields.vue';
import { usePrice } from './usePrice';
import { provideSelection } from './useSelection';

const { space, zone } = defineProps<{ space: Schemas['Space']; zone: string }>();

const t = defineMessages(
  {
    book: '立即预订',
    cheaper: (name: string | null | undefined, saving: string) => `改用${name ? `「${name}」` : '套餐'}可省 ${saving}`,
    outOfOrder: { title: '暂时不能预订', text: '门锁出了故障，修好后会重新开放。' },
    others: '看看别的空位',
    use: '改用',
  },
  {
    book: 'Book',
    cheaper: (name, saving) => `Save ${saving} with ${name ? `“${name}”` : 'a package'}`,
    outOfOrder: {
      title: 'Out of order for now',
      text: 'Its lock is not working. You can book it again once that is mended.',
    },
    others: 'See other spaces',
    use: 'Use it',
  },
);

const selection = provideSelection(space, zone, presetFrom(useRoute().query));
const router = useRouter();
useReturnPath(() => selection.request && router.resolve(bookingLink(space.id, selection.request)).fullPath);

const voucher = shallowRef<CheckedVoucher>();
const price = usePrice(() => selection.request, voucher);
const quote = computed(() => price.current?.quote);

/** Outlives the selection's own request, which goes as soon as the time turns out to be taken. */
const tried = shallowRef<Schemas['BookingRequest']>();

async function book() {
  const discount = await price.discount();
  tried.value = selection.request;
  const order = tried.value && (await unwrap(api.POST('/bookings', { body: { ...tried.value, ...discount } })));
  if (order && voucher.value) bookedWith.value = { orderId: order.id, code: voucher.value.code };
  return order;
}

function catchUp(): void {
  void selection.schedule.reload();
  void price.reload();
}
</script>

<template>
  <StateMessage v-if="selection.schedule.data?.outOfOrder" icon="locked" tone="warning" v-bind="t.outOfOrder">
    <VanButton type="primary" :to="`/shops/${space.shop_id}`">{{ t.others }}</VanButton>
    <CallLink />
  </StateMessage>
  <template v-else>
    <VoucherPicker v-if="takesVouchers && space.plan.packages?.length" v-model="voucher" />
    <SelectionFields :price-error="price.error" @retry="price.reload"><WaitPrompt /></SelectionFields>
    <DiscountPicker :price="price" />
    <QuoteCard v-if="quote" :quote="quote" :zone="zone" :minutes="selection.minutes">
      <template #tip>
        <NoticeBox v-if="quote.cheaper_package" tone="warning" icon="tag">
          {{ t.cheaper(quote.cheaper_package.name, formatPrice(quote.total - quote.cheaper_package.total)) }}
          <template #action>
            <button class="link" @click="selection.priceWithPackage(quote.cheaper_package.code)">{{ t.use }}</button>
          </template>
        </NoticeBox>
      </template>
      <BookingRules :quote="quote" />
    </QuoteCard>
    <CallLink class="muted centred" />
    <OrderBar
      :shop-id="selection.space.shop_id"
      :label="t.book"
      :when="selection.when"
      :price="price.toPay"
      :stale="price.loading"
      :place="book"
      @tapped="selection.keepStart"
      @refused="catchUp"
    >
      <template #taken><JoinWaitForm :wanted="tried" quiet /></template>
    </OrderBar>
  </template>
</template>
