import { createApp } from 'vue';
import '../guest/ui/vant';
import '../shared/theme.css';
// The phone app is made of the console's pieces and the guest app's, so it needs the classes of both.
import '../admin/console.css';
import '../guest/guest.css';
import './work.css';
import { startPush } from '../shared/push';
import { router } from './router';
import WorkApp from './WorkApp.vue';

startPush();
createApp(WorkApp).use(router).mount('#app');
