import { createApp } from 'vue';
import './ui/vant';
import '../shared/theme.css';
import './guest.css';
import './wechat/handover';
import { startPush } from '../shared/push';
import GuestApp from './GuestApp.vue';
import { router } from './router';

startPush();
createApp(GuestApp).use(router).mount('#app');
