import { createApp } from 'vue';
import { startPush } from '../shared/push';
import '../shared/theme.css';
import './console.css';
import App from './App.vue';
import { router } from './router';
import { nameLibraryParts } from './ui/spokenNames';

startPush();
nameLibraryParts();
createApp(App).use(router).mount('#app');
