import { createRouter, createWebHistory, START_LOCATION } from 'vue-router';
import { messageOf } from '../shared/api';
import SpacePage from './booking/SpacePage.vue';
import DoorLinkPage from './door/DoorLinkPage.vue';
import NotFoundPage from './NotFoundPage.vue';
import OrderPage from './orders/OrderPage.vue';
import OrdersPage from './orders/OrdersPage.vue';
import ShopPage from './shops/ShopPage.vue';
import ShopsPage from './shops/ShopsPage.vue';
import { toast } from './ui/toast';

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    // None of these is lazy: a guest at the door with one bar of signal should not need another download to open it.
    { path: '/', component: ShopsPage },
    { path: '/shops/:id', component: ShopPage, props: true },
    { path: '/spaces/:id', component: SpacePage, props: true },
    { path: '/orders', component: OrdersPage },
    { path: '/orders/:id', component: OrderPage, props: true },
    { path: '/door', component: DoorLinkPage, props: ({ hash }) => ({ token: hash.slice(1) }) },
    { path: '/:unknown(.*)', component: NotFoundPage },

    { path: '/orders/:id/change', component: () => import('./change/ChangePage.vue'), props: true },
    { path: '/find', component: () => import('./find/FindPage.vue') },
    { path: '/me', component: () => import('./account/AccountPage.vue') },
    { path: '/wallet', component: () => import('./wallet/WalletPage.vue') },
    { path: '/coupons', component: () => import('./offers/CouponsPage.vue') },
    { path: '/cards', component: () => import('./offers/CardsPage.vue') },
    { path: '/waits', component: () => import('./waits/WaitsPage.vue') },
  ],
  scrollBehavior: (_to, _from, saved) => saved ?? { top: 0 },
});

// An upgrade renames the lazy pages' files, and only a fresh load learns the new names.
router.onError((error, to, from) => (from === START_LOCATION ? toast(messageOf(error)) : location.assign(to.fullPath)));
