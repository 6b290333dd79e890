import { createRouter, createWebHistory } from 'vue-router';
import { DESKS } from '../staff/lending/desks';
import { requireSignIn } from '../staff/requireSignIn';
import AccountPage from './account/AccountPage.vue';
import SignInPage from './account/SignInPage.vue';
import AlertsPage from './alerts/AlertsPage.vue';
import ApprovalsPage from './alerts/ApprovalsPage.vue';
import RequestsPage from './alerts/RequestsPage.vue';
import PayPage from './cleaning/PayPage.vue';
import TaskPage from './cleaning/TaskPage.vue';
import TasksPage from './cleaning/TasksPage.vue';
import HomePage from './HomePage.vue';
import CabinetPage from './lending/CabinetPage.vue';
import CabinetsPage from './lending/CabinetsPage.vue';
import CellPage from './lending/CellPage.vue';
import DeskPage from './lending/DeskPage.vue';
import StocktakePage from './lending/StocktakePage.vue';
import MemberPage from './members/MemberPage.vue';
import MembersPage from './members/MembersPage.vue';
import OrderPage from './orders/OrderPage.vue';
import OrdersPage from './orders/OrdersPage.vue';
import HandoverPage from './sales/HandoverPage.vue';
import SalePage from './sales/SalePage.vue';
import SalesPage from './sales/SalesPage.vue';
import StockPage from './sales/StockPage.vue';
import StocksPage from './sales/StocksPage.vue';
import SignedIn from './SignedIn.vue';
import SpacePage from './spaces/SpacePage.vue';

const view = { needs: 'view' } as const;
const clean = { needs: 'clean' } as const;

// Paths match the console's, so that shared pieces can link to an order or a member.
export const router = createRouter({
  history: createWebHistory('/work'),
  scrollBehavior: (to, from, saved) => saved ?? (to.path === from.path ? false : { top: 0 }),
  routes: [
    { path: '/sign-in', component: SignInPage, meta: { public: true } },
    // Collectors are members with a token of their own, so no link leads in or out of these without a fresh load.
    {
      path: '/collector',
      component: () => import('./collector/CollectorApp.vue'),
      meta: { public: true },
      children: [
        { path: '', component: () => import('./collector/TodayPage.vue') },
        { path: 'pickups', component: () => import('./collector/PastPickupsPage.vue') },
        { path: 'pickups/:id', component: () => import('./collector/PickupPage.vue'), props: true },
        { path: ':unknown(.+)', redirect: '/collector' },
      ],
    },
    {
      path: '/',
      component: SignedIn,
      children: [
        { path: '', component: HomePage, meta: view },
        { path: 'spaces/:id', component: SpacePage, props: true, meta: view },
        { path: 'cabinets', component: CabinetsPage, meta: view },
        { path: 'cabinets/:id', component: CabinetPage, props: true, meta: view },
        { path: 'cabinets/:id/cells/:number(\\d+)', component: CellPage, props: true, meta: view },
        { path: 'cabinets/:id/stocktake', component: StocktakePage, props: true, meta: { needs: 'operate' } },
        ...DESKS.map((desk) => ({ path: desk.path, component: DeskPage, props: { desk }, meta: view })),
        { path: 'fulfilment', component: HandoverPage, meta: view },
        { path: 'goods', component: StocksPage, meta: view },
        { path: 'goods/stocks/:id', component: StockPage, props: true, meta: view },
        { path: 'sales', component: SalesPage, meta: view },
        { path: 'sales/:id', component: SalePage, props: true, meta: view },
        { path: 'orders', component: OrdersPage, meta: view },
        { path: 'orders/:id', component: OrderPage, props: true, meta: view },
        { path: 'members', component: MembersPage, meta: view },
        { path: 'members/:id', component: MemberPage, props: true, meta: view },
        { path: 'alerts', component: AlertsPage, meta: view },
        { path: 'approvals', component: ApprovalsPage, meta: { needs: 'operate' } },
        { path: 'requests', component: RequestsPage, meta: view },
        { path: 'cleaning', component: TasksPage, meta: clean },
        { path: 'cleaning/:id', component: TaskPage, props: true, meta: clean },
        { path: 'pay', component: PayPage },
        { path: 'account', component: AccountPage },
      ],
    },
    { path: '/:unknown(.*)', redirect: '/' },
  ],
});

requireSignIn(router);
