<!-- A code for the guest's phone to scan. The slot says how the wait for the money is going. -->
<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { providerName } from '../../shared/vocabulary';
import BottomSheet from '../ui/BottomSheet.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import QrCode from '../ui/QrCode.vue';
import { VanButton } from '../ui/vant';
import { scene } from '../wechat/scene';
import { paymentWords } from './paymentWording';

defineProps<{ payment: Schemas['StartedPayment'] & { code: string } }>();
const emit = defineEmits<{ close: [] }>();

const t = defineMessages(
  {
    picture: '付款二维码',
    wechat: '请用手机微信扫一扫。付款后这里会自动继续。',
    alipay: '请用手机支付宝扫一扫。付款后这里会自动继续。',
    openAlipay: '打开支付宝',
  },
  {
    picture: 'QR code to pay with',
    wechat: 'Scan this with WeChat on your phone. Once you have paid, we carry on.',
    alipay: 'Scan this with Alipay on your phone. Once you have paid, we carry on.',
    openAlipay: 'Open Alipay',
  },
);
</script>

<template>
  <BottomSheet show :title="providerName(payment.provider)" @close="emit('close')">
    <p class="amount figure centred">{{ formatPrice(payment.amount) }}</p>
    <QrCode v-slot="{ error, reload }" :text="payment.code" :label="t.picture">
      <LoadNotice :error="error" @retry="reload" />
    </QrCode>
    <p class="centred">{{ payment.provider === 'alipay' ? t.alipay : t.wechat }}</p>
    <!-- A phone cannot scan its own screen. Alipay's codes are links, which open its app. -->
    <VanButton v-if="scene === 'mobile' && payment.code.startsWith('https://')" type="primary" :url="payment.code">
      {{ t.openAlipay }}
    </VanButton>
    <p v-if="payment.freeze_state" class="muted centred">{{ paymentWords.freezes(formatPrice(payment.amount)) }}</p>
    <slot />
  </BottomSheet>
</template>

<style scoped>
.amount {
  font-size: 30px;
  font-weight: 700;
}
</style>
