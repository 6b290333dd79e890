import { createApp } from 'vue';
import '../shared/theme.css';
import './demo.css';
import DemoApp from './DemoApp.vue';

createApp(DemoApp).mount('#app');
