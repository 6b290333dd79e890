import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import typescript from 'typescript-eslint';
import wording from './scripts/wording-rule.js';

export default typescript.config(
  { ignores: ['dist', 'test-results', 'src/shared/schema.d.ts'] },
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  prettier,
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    // The type checker knows the browser's globals, and which optional props may be undefined.
    rules: { 'no-undef': 'off', 'vue/require-default-prop': 'off' },
  },
  { rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'vue/no-v-html': 'error' } },
  {
    files: ['src/**'],
    plugins: { wuren: { rules: { wording } } },
    rules: { 'wuren/wording': 'error' },
  },
  {
    files: ['src/**/*.vue'],
    rules: {
      'vue/no-bare-strings-in-template': [
        'error',
        { allowlist: ['/[^\\p{L}]+/u', 'ISBN', 'Wi-Fi', 'wuren owner-link', '--mqtt-listen'] },
      ],
    },
  },
);
