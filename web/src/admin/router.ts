import type { Component } from 'vue';
import { createRouter, createWebHistory, type RouteRecordRaw } from 'vue-router';
import { DESKS } from '../staff/lending/desks';
import { requireSignIn } from '../staff/requireSignIn';
import AccountPage from './account/AccountPage.vue';
import AlertsPage from './alerts/AlertsPage.vue';
import SetupPage from './auth/SetupPage.vue';
import SignInPage from './auth/SignInPage.vue';
import BackupsPage from './backups/BackupsPage.vue';
import CabinetEditor from './cabinets/CabinetEditor.vue';
import CabinetPage from './cabinets/CabinetPage.vue';
import CabinetsPage from './cabinets/CabinetsPage.vue';
import { catalog } from './catalog';
import CleaningPage from './cleaning/CleaningPage.vue';
import DashboardPage from './dashboard/DashboardPage.vue';
import DeviceEditor from './devices/DeviceEditor.vue';
import DevicePage from './devices/DevicePage.vue';
import DevicesPage from './devices/DevicesPage.vue';
import ExportsPage from './exports/ExportsPage.vue';
import FinancePage from './finance/FinancePage.vue';
import GoodsEditor from './goods/GoodsEditor.vue';
import GoodsPage from './goods/GoodsPage.vue';
import HandoverPage from './goods/HandoverPage.vue';
import StockPage from './goods/StockPage.vue';
import HolidaysPage from './holidays/HolidaysPage.vue';
import HomePage from './home/HomePage.vue';
import ImportsPage from './imports/ImportsPage.vue';
import JobsPage from './jobs/JobsPage.vue';
import NotFoundPage from './layout/NotFoundPage.vue';
import RecordRoute from './layout/RecordRoute.vue';
import SignedIn from './layout/SignedIn.vue';
import { onlyCollects, onlyLends } from './lines';
import { byId } from './lists';
import DeskPage from './loans/DeskPage.vue';
import LoansPage from './loans/LoansPage.vue';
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
import CollectorsPage from './pickups/CollectorsPage.vue';
import DecisionsPage from './pickups/DecisionsPage.vue';
import FiguresPage from './pickups/FiguresPage.vue';
import LivePage from './pickups/LivePage.vue';
import MaterialEditor from './pickups/MaterialEditor.vue';
import MaterialsPage from './pickups/MaterialsPage.vue';
import PickupsPage from './pickups/PickupsPage.vue';
import TermsPage from './pickups/TermsPage.vue';
import PlanEditor from './plans/PlanEditor.vue';
import PlansPage from './plans/PlansPage.vue';
import QrCardsPage from './qr/QrCardsPage.vue';
import RequestsPage from './requests/RequestsPage.vue';
import ApprovalsPage from './safeguards/ApprovalsPage.vue';
import CamerasPage from './safeguards/CamerasPage.vue';
import SafeguardsPage from './safeguards/SafeguardsPage.vue';
import SaleEditor from './sales/SaleEditor.vue';
import SalePage from './sales/SalePage.vue';
import SalesPage from './sales/SalesPage.vue';
import AccountEditor from './services/AccountEditor.vue';
import DeliveriesPage from './services/DeliveriesPage.vue';
import { ALL_SERVICES } from './services/services';
import ServicesPage from './services/ServicesPage.vue';
import type { Permission } from './session';
import { SETTINGS_GROUPS } from './settings/settings';
import SettingsPage from './settings/SettingsPage.vue';
import HouseRulesPage from './shops/HouseRulesPage.vue';
import ShopEditor from './shops/ShopEditor.vue';
import ShopsPage from './shops/ShopsPage.vue';
import EnergyPage from './spaces/EnergyPage.vue';
import SpaceEditor from './spaces/SpaceEditor.vue';
import SpacesPage from './spaces/SpacesPage.vue';
import StaffEditor from './staff/StaffEditor.vue';
import StaffLogPage from './staff/StaffLogPage.vue';
import StaffPage from './staff/StaffPage.vue';
import TitleEditor from './titles/TitleEditor.vue';
import TitlePage from './titles/TitlePage.vue';
import TitleRoute from './titles/TitleRoute.vue';
import TitlesPage from './titles/TitlesPage.vue';
import DealEditor from './vouchers/DealEditor.vue';
import DealsPage from './vouchers/DealsPage.vue';
import VouchersPage from './vouchers/VouchersPage.vue';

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

function titleRoute(path: string, page: Component): RouteRecordRaw {
  return { path, component: TitleRoute, props: ({ params }) => ({ id: params.id, page }) };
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
        { path: 'cabinets', component: CabinetsPage },
        recordRoute('cabinets/:id', 'cabinets', CabinetPage),
        // The phone app has a page for a cell. Here it is beside the grid.
        {
          path: 'cabinets/:id/cells/:cell',
          redirect: ({ params }) => ({ path: `/cabinets/${params.id}`, query: { cell: params.cell } }),
        },
        { path: 'titles', component: TitlesPage },
        titleRoute('titles/:id', TitlePage),
        { path: 'loans', component: LoansPage },
        ...DESKS.map((desk) => ({ path: desk.path, component: DeskPage, props: { desk } })),
        { path: 'fulfilment', component: HandoverPage },
        { path: 'goods', component: GoodsPage },
        recordRoute('goods/stocks/:id', 'stocks', StockPage),
        { path: 'sales', component: SalesPage },
        { path: 'sales/:id', component: SalePage, props: true },
        { path: 'pickups', component: LivePage },
        { path: 'pickups/to-decide', component: DecisionsPage },
        { path: 'pickups/all', component: PickupsPage },
        { path: 'pickups/collectors', component: CollectorsPage },
        { path: 'pickups/materials', component: MaterialsPage },
        { path: 'pickups/figures', component: FiguresPage },
        { path: 'dashboard', component: DashboardPage },
        { path: 'members', component: MembersPage },
        { path: 'members/:id', component: MemberPage, props: true },
        { path: 'offers', redirect: '/offers/topups' },
        { path: 'offers/topups', component: TopupOffersPage },
        { path: 'offers/coupons', component: CouponOffersPage },
        { path: 'offers/cards', component: CardOffersPage },
        { path: 'offers/deals', component: DealsPage },
        { path: 'offers/vouchers', component: VouchersPage },
        { path: 'finance', component: FinancePage, meta: { needs: 'account', everywhere: true } },
        { path: 'exports', component: ExportsPage },
        { path: 'rate-plans', component: PlansPage },
        { path: 'account', component: AccountPage },
        ...needing('operate', [
          { path: 'shops', component: ShopsPage },
          recordRoute('shops/:id', 'shops', ShopEditor),
          recordRoute('shops/:id/house-rules', 'shops', HouseRulesPage),
          recordRoute('shops/:id/safeguards', 'shops', SafeguardsPage),
          recordRoute('shops/:id/cameras', 'shops', CamerasPage),
          { path: 'approvals', component: ApprovalsPage },
          recordRoute('shops/:id/pickup-terms', 'shops', TermsPage),
          { path: 'spaces', component: SpacesPage },
          ...editorRoutes('spaces', 'spaces', SpaceEditor),
          recordRoute('spaces/:id/energy', 'spaces', EnergyPage),
          { path: 'shops/qr-cards', component: QrCardsPage },
          { path: 'devices', component: DevicesPage },
          { path: 'devices/new', component: DeviceEditor },
          recordRoute('devices/:id', 'devices', DevicePage),
          recordRoute('devices/:id/edit', 'devices', DeviceEditor),
          { path: 'cabinets/new', component: CabinetEditor },
          recordRoute('cabinets/:id/edit', 'cabinets', CabinetEditor),
          { path: 'titles/new', component: TitleEditor },
          titleRoute('titles/:id/edit', TitleEditor),
          { path: 'sales/new', component: SaleEditor },
        ]),
        ...needing('administer', [
          { path: 'shops/new', component: ShopEditor },
          ...editorRoutes('rate-plans', 'plans', PlanEditor),
          ...editorRoutes('offers/topups', 'topupOffers', TopupOfferEditor),
          ...editorRoutes('offers/coupons', 'couponOffers', CouponOfferEditor),
          ...editorRoutes('offers/cards', 'cardOffers', CardOfferEditor),
          ...editorRoutes('offers/deals', 'voucherDeals', DealEditor),
          ...editorRoutes('goods', 'goods', GoodsEditor),
          ...editorRoutes('pickups/materials', 'materials', MaterialEditor),
          { path: 'holidays', component: HolidaysPage },
          { path: 'staff', component: StaffPage },
          { path: 'staff/log', component: StaffLogPage },
          ...editorRoutes('staff', 'staff', StaffEditor),
          {
            path: 'settings',
            redirect: () => `/settings/${onlyLends() ? 'lending' : onlyCollects() ? 'pickups' : 'bookings'}`,
          },
          ...SETTINGS_GROUPS.map((group) => ({ path: `settings/${group}`, component: SettingsPage, props: { group } })),
          { path: 'services', component: ServicesPage },
          { path: 'services/deliveries', component: DeliveriesPage },
          ...ALL_SERVICES.map((creating) => ({
            path: `services/new/${creating}`,
            component: AccountEditor,
            props: { creating },
          })),
          recordRoute('services/:id', 'serviceAccounts', AccountEditor),
          { path: 'imports', component: ImportsPage },
          { path: 'backups', component: BackupsPage },
          { path: 'jobs', component: JobsPage },
        ]),
        { path: ':unknown(.*)', component: NotFoundPage },
      ],
    },
  ],
});

requireSignIn(router);
