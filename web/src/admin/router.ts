import { watch, type Component } from 'vue';
import { createRouter, createWebHistory, type RouteRecordRaw } from 'vue-router';
import { token } from '../shared/api';
import AccountPage from './account/AccountPage.vue';
import AlertsPage from './alerts/AlertsPage.vue';
import SetupPage from './auth/SetupPage.vue';
import SignInPage from './auth/SignInPage.vue';
import { byId, catalog } from './catalog';
import DeviceEditor from './devices/DeviceEditor.vue';
import DevicePage from './devices/DevicePage.vue';
import DevicesPage from './devices/DevicesPage.vue';
import HolidaysPage from './holidays/HolidaysPage.vue';
import HomePage from './home/HomePage.vue';
import ConsoleLayout from './layout/ConsoleLayout.vue';
import NotFoundPage from './layout/NotFoundPage.vue';
import RecordRoute from './layout/RecordRoute.vue';
import OrderPage from './orders/OrderPage.vue';
import OrdersPage from './orders/OrdersPage.vue';
import PlanEditor from './plans/PlanEditor.vue';
import PlansPage from './plans/PlansPage.vue';
import ShopEditor from './shops/ShopEditor.vue';
import ShopsPage from './shops/ShopsPage.vue';
import SpaceEditor from './spaces/SpaceEditor.vue';
import SpacesPage from './spaces/SpacesPage.vue';

function recordRoute(path: string, list: keyof typeof catalog, page: Component): RouteRecordRaw {
  return {
    path,
    component: RecordRoute,
    props: (route) => ({ page, find: () => byId<{ id: string }>(catalog[list], String(route.params.id)) }),
  };
}

export const router = createRouter({
  history: createWebHistory('/admin'),
  scrollBehavior: (to, from, saved) => saved ?? (to.path === from.path ? false : { top: 0 }),
  routes: [
    { path: '/setup', component: SetupPage, meta: { public: true } },
    { path: '/sign-in', component: SignInPage, meta: { public: true } },
    {
      path: '/',
      component: ConsoleLayout,
      children: [
        { path: '', component: HomePage },
        { path: 'orders', component: OrdersPage },
        { path: 'orders/:id', component: OrderPage, props: true },
        { path: 'alerts', component: AlertsPage },
        { path: 'shops', component: ShopsPage },
        { path: 'shops/new', component: ShopEditor },
        recordRoute('shops/:id', 'shops', ShopEditor),
        { path: 'rate-plans', component: PlansPage },
        { path: 'rate-plans/new', component: PlanEditor },
        recordRoute('rate-plans/:id', 'plans', PlanEditor),
        { path: 'spaces', component: SpacesPage },
        { path: 'spaces/new', component: SpaceEditor },
        recordRoute('spaces/:id', 'spaces', SpaceEditor),
        { path: 'devices', component: DevicesPage },
        { path: 'devices/new', component: DeviceEditor },
        recordRoute('devices/:id', 'devices', DevicePage),
        recordRoute('devices/:id/edit', 'devices', DeviceEditor),
        { path: 'holidays', component: HolidaysPage },
        { path: 'account', component: AccountPage },
        { path: ':unknown(.*)', component: NotFoundPage },
      ],
    },
  ],
});

router.beforeEach((to) => {
  if (to.meta.public || token.value) return true;
  return { path: '/sign-in', query: to.fullPath === '/' ? {} : { next: to.fullPath } };
});

// A token can end at any time: by expiry, by revocation, or by signing out in another tab.
watch(token, () => {
  if (!token.value && !router.currentRoute.value.meta.public) void router.replace('/sign-in');
});
