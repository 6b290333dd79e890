import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import typescript from 'typescript-eslint';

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
);
