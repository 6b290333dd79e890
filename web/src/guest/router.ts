import { createRouter, createWebHistory, START_LOCATION, type RouteLocationNormalized } from 'vue-router';
import { messageOf } from '../shared/api';
import SpacePage from './booking/SpacePage.vue';
import BookPage from './books/BookPage.vue';
import CabinetPage from './cabinets/CabinetPage.vue';
import DoorLinkPage from './door/DoorLinkPage.vue';
import NotFoundPage from './NotFoundPage.vue';
import OrderPage from './orders/OrderPage.vue';
import OrdersPage from './orders/OrdersPage.vue';
import ShopPage from './shops/ShopPage.vue';
import ShopsPage from './shops/ShopsPage.vue';
import { toast } from './ui/toast';

/** A page that was reached from a cabinet's keeps that cabinet. */
const withCabinet = ({ params, query }: RouteLocationNormalized) => ({
  ...params,
  cabinetId: typeof query.cabinet === 'string' ? query.cabinet : undefined,
});

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    // None of these is lazy: a guest at the door with one bar of signal should not need another download to open it.
    { path: '/', component: ShopsPage },
    { path: '/shops/:id', component: ShopPage, props: true },
    { path: '/spaces/:id', component: SpacePage, props: true },
    { path: '/orders', component: OrdersPage },
    { path: '/orders/:id', component: OrderPage, props: true },
    { path: '/cabinets/:id', component: CabinetPage, props: true },
    { path: '/books/:id', component: BookPage, props: withCabinet },
    { path: '/door', component: DoorLinkPage, props: ({ hash }) => ({ token: hash.slice(1) }) },
    { path: '/:unknown(.*)', component: NotFoundPage },

    { path: '/orders/:id/change', component: () => import('./change/ChangePage.vue'), props: true },
    { path: '/wechat', component: () => import('./wechat/ReturnPage.vue') },
    { path: '/:name(terms|privacy)', component: () => import('./brand/LegalPage.vue'), props: true },
    { path: '/find', component: () => import('./find/FindPage.vue') },
    { path: '/me', component: () => import('./account/AccountPage.vue') },
    { path: '/me/data', component: () => import('./identity/PersonalDataPage.vue') },
    { path: '/wallet', component: () => import('./wallet/WalletPage.vue') },
    { path: '/coupons', component: () => import('./offers/CouponsPage.vue') },
    { path: '/cards', component: () => import('./offers/CardsPage.vue') },
    { path: '/waits', component: () => import('./waits/WaitsPage.vue') },
    { path: '/goods', component: () => import('./goods/ShelvesPage.vue') },
    {
      path: '/shops/:id/goods',
      component: () => import('./goods/ShelfPage.vue'),
      props: ({ params, query }) => ({ ...params, visitId: typeof query.visit === 'string' ? query.visit : undefined }),
    },
    { path: '/sales/:id', component: () => import('./sales/SalePage.vue'), props: true },
    { path: '/pickups', component: () => import('./pickups/PickupsPage.vue') },
    { path: '/books', component: () => import('./books/BooksPage.vue') },
    { path: '/cabinets', component: () => import('./cabinets/CabinetsPage.vue') },
    { path: '/loans', component: () => import('./loans/LoansPage.vue') },
    { path: '/credit', component: () => import('./credit/CreditPage.vue') },
    { path: '/share', component: () => import('./sharing/SharePage.vue'), props: withCabinet },
    { path: '/shared', component: () => import('./sharing/SharedBooksPage.vue') },
    { path: '/shared/:id', component: () => import('./sharing/SharedBookPage.vue'), props: true },
    {
      path: '/keypad',
      component: () => import('./keypad/KeypadPage.vue'),
      props: ({ hash }) => ({ newKey: hash.slice(1) }),
    },
  ],
  scrollBehavior: (_to, _from, saved) => saved ?? { top: 0 },
});

// An upgrade renames the lazy pages' files, and only a fresh load learns the new names.
router.onError((error, to, from) => (from === START_LOCATION ? toast(messageOf(error)) : location.assign(to.fullPath)));
