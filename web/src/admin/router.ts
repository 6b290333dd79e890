import type { Component } from 'vue';
import { createRouter, createWebHistory, type RouteRecordRaw } from 'vue-router';
import { requireSignIn } from '../staff/requireSignIn';
import AccountPage from './account/AccountPage.vue';
import AlertsPage from './alerts/AlertsPage.vue';
import SetupPage from './auth/SetupPage.vue';
import SignInPage from './auth/SignInPage.vue';
import { byId, catalog } from './catalog';
import CleaningPage from './cleaning/CleaningPage.vue';
import DashboardPage from './dashboard/DashboardPage.vue';
import DeviceEditor from './devices/DeviceEditor.vue';
import DevicePage from './devices/DevicePage.vue';
import DevicesPage from './devices/DevicesPage.vue';
import ExportsPage from './exports/ExportsPage.vue';
import HolidaysPage from './holidays/HolidaysPage.vue';
import HomePage from './home/HomePage.vue';
import ImportsPage from './imports/ImportsPage.vue';
import JobsPage from './jobs/JobsPage.vue';
import NotFoundPage from './layout/NotFoundPage.vue';
import RecordRoute from './layout/RecordRoute.vue';
import SignedIn from './layout/SignedIn.vue';
import MemberPage from './members/MemberPage.vue';
import MembersPage from './members/MembersPage.vue';
import CardOfferEditor from './offers/CardOfferEditor.vue';
import CardOffersPage from './offers/CardOffersPage.vue';
import CouponOfferEditor from './offers/CouponOfferEditor.vue';
import CouponOffersPage from './offers/CouponOffersPage.vue';
import TopupOfferEditor from './offers/TopupOfferEditor.vue';
import TopupOffersPage from './offers/TopupOffersPage.vue';
import OrderPage from './orders/OrderPage.vue';
import OrdersPage from './orders/OrdersPage.vue';
import PlanEditor from './plans/PlanEditor.vue';
import PlansPage from './plans/PlansPage.vue';
import QrCardsPage from './qr/QrCardsPage.vue';
import RequestsPage from './requests/RequestsPage.vue';
import type { Permission } from './session';
import { SETTINGS_GROUPS } from './settings/settings';
import SettingsPage from './settings/SettingsPage.vue';
import HouseRulesPage from './shops/HouseRulesPage.vue';
import ShopEditor from './shops/ShopEditor.vue';
import ShopsPage from './shops/ShopsPage.vue';
import SpaceEditor from './spaces/SpaceEditor.vue';
import SpacesPage from './spaces/SpacesPage.vue';
import StaffEditor from './staff/StaffEditor.vue';
import StaffLogPage from './staff/StaffLogPage.vue';
import StaffPage from './staff/StaffPage.vue';

function recordRoute(path: string, list: keyof typeof catalog, page: Component): RouteRecordRaw {
  return {
    path,
    component: RecordRoute,
    props: (route) => ({ page, find: () => byId<{ id: string }>(catalog[list], String(route.params.id)) }),
  };
}

function editorRoutes(path: string, list: keyof typeof catalog, editor: Component): RouteRecordRaw[] {
  return [{ path: `${path}/new`, component: editor }, recordRoute(`${path}/:id`, list, editor)];
}

function needing(needs: Permission, routes: RouteRecordRaw[]): RouteRecordRaw[] {
  return routes.map((route) => ({ ...route, meta: { needs } }));
}

export const router = createRouter({
  history: createWebHistory('/admin'),
  scrollBehavior: (to, from, saved) => saved ?? (to.path === from.path ? false : { top: 0 }),
  routes: [
    { path: '/setup', component: SetupPage, meta: { public: true } },
    { path: '/sign-in', component: SignInPage, meta: { public: true } },
    {
      path: '/',
      component: SignedIn,
      children: [
        { path: '', component: HomePage },
        { path: 'orders', component: OrdersPage },
        { path: 'orders/:id', component: OrderPage, props: true },
        { path: 'requests', component: RequestsPage },
        { path: 'cleaning', component: CleaningPage },
        { path: 'alerts', component: AlertsPage },
        { path: 'dashboard', component: DashboardPage },
        { path: 'members', component: MembersPage },
        { path: 'members/:id', component: MemberPage, props: true },
        { path: 'offers', redirect: '/offers/topups' },
        { path: 'offers/topups', component: TopupOffersPage },
        { path: 'offers/coupons', component: CouponOffersPage },
        { path: 'offers/cards', component: CardOffersPage },
        { path: 'exports', component: ExportsPage },
        { path: 'rate-plans', component: PlansPage },
        { path: 'account', component: AccountPage },
        ...needing('operate', [
          { path: 'shops', component: ShopsPage },
          recordRoute('shops/:id', 'shops', ShopEditor),
          recordRoute('shops/:id/house-rules', 'shops', HouseRulesPage),
          { path: 'spaces', component: SpacesPage },
          ...editorRoutes('spaces', 'spaces', SpaceEditor),
          { path: 'shops/qr-cards', component: QrCardsPage },
          { path: 'devices', component: DevicesPage },
          { path: 'devices/new', component: DeviceEditor },
          recordRoute('devices/:id', 'devices', DevicePage),
          recordRoute('devices/:id/edit', 'devices', DeviceEditor),
        ]),
        ...needing('administer', [
          { path: 'shops/new', component: ShopEditor },
          ...editorRoutes('rate-plans', 'plans', PlanEditor),
          ...editorRoutes('offers/topups', 'topupOffers', TopupOfferEditor),
          ...editorRoutes('offers/coupons', 'couponOffers', CouponOfferEditor),
          ...editorRoutes('offers/cards', 'cardOffers', CardOfferEditor),
          { path: 'holidays', component: HolidaysPage },
          { path: 'staff', component: StaffPage },
          { path: 'staff/log', component: StaffLogPage },
          ...editorRoutes('staff', 'staff', StaffEditor),
          { path: 'settings', redirect: '/settings/bookings' },
          ...SETTINGS_GROUPS.map((group) => ({ path: `settings/${group}`, component: SettingsPage, props: { group } })),
          { path: 'imports', component: ImportsPage },
          { path: 'jobs', component: JobsPage },
        ]),
        { path: ':unknown(.*)', component: NotFoundPage },
      ],
    },
  ],
});

requireSignIn(router);
