import { createApp } from 'vue';
import { createRouter, createWebHistory } from 'vue-router';
import './ui/vant';
import '../shared/theme.css';
import './guest.css';
import { startPush } from '../shared/push';
import SpacePage from './booking/SpacePage.vue';
import GuestApp from './GuestApp.vue';
import NotFoundPage from './NotFoundPage.vue';
import OrderPage from './orders/OrderPage.vue';
import OrdersPage from './orders/OrdersPage.vue';
import ShopPage from './shops/ShopPage.vue';
import ShopsPage from './shops/ShopsPage.vue';

// No route is lazy: a guest at the door with one bar of signal should not need another download to open it.
const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', component: ShopsPage },
    { path: '/shops/:id', component: ShopPage, props: true },
    { path: '/spaces/:id', component: SpacePage, props: true },
    { path: '/orders', component: OrdersPage },
    { path: '/orders/:id', component: OrderPage, props: true },
    { path: '/:unknown(.*)', component: NotFoundPage },
  ],
  scrollBehavior: (_to, _from, saved) => saved ?? { top: 0 },
});

startPush();
createApp(GuestApp).use(router).mount('#app');
