import { readdirSync } from 'node:fs';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

/** Vant declares an icon font that falls back to a CDN. The apps draw their own icons, so it is dropped. */
const withoutWebFonts = {
  postcssPlugin: 'without-web-fonts',
  AtRule: { 'font-face': (rule: { remove(): unknown }) => void rule.remove() },
};

export default defineConfig({
  plugins: [vue()],
  css: { postcss: { plugins: [withoutWebFonts] } },
  build: {
    // WeChat's browser on older phones lags years behind Chrome and Safari.
    target: ['chrome87', 'safari14.1'],
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { input: readdirSync(import.meta.dirname).filter((name) => name.endsWith('.html')) },
  },
  server: { proxy: { '/api': { target: 'http://127.0.0.1:8080', ws: true } } },
});
