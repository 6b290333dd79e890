// An ESLint rule: the two halves of each `defineMessages` have the same keys, and each is in its own language.

/** Names that Chinese writes in Latin letters. Abbreviations in capitals need no mention. */
const NAMES = /\b(Excel|Frigate|Modbus|Shelly|Stripe|Tasmota|Webhook|Wuren|Zigbee)\b/g;
const CHINESE = /[\p{Script=Han}，。：；？！（）、]/u;
const ENGLISH_WORD = /\b[A-Za-z][a-z]{2,}\b/;

/** A Chinese sentence may quote English, such as the name of a vendor's menu. */
export const isNotChinese = (text) => !CHINESE.test(text) && ENGLISH_WORD.test(text.replace(NAMES, ''));
export const isNotEnglish = (text) => CHINESE.test(text);

const LANGUAGES = [
  { name: 'Chinese', isForeign: isNotChinese },
  { name: 'English', isForeign: isNotEnglish },
];

const unwrapped = (node) => (node.type.startsWith('TS') ? unwrapped(node.expression) : node);

/** @type {import('eslint').Rule.RuleModule} */
export default {
  create(context) {
    const entriesOf = (node) =>
      new Map(node.properties.filter(({ key }) => key).map(({ key, value }) => [key.name ?? key.value, value]));

    function compareKeys(...halves) {
      const nodes = halves.map(unwrapped);
      if (nodes.some(({ type }) => type !== 'ObjectExpression')) return;
      const entries = nodes.map(entriesOf);
      for (const [side, own] of entries.entries()) {
        for (const [key, node] of own) {
          const other = entries[1 - side].get(key);
          if (!other) context.report({ node, message: `"${key}" has no ${LANGUAGES[1 - side].name} wording.` });
          else if (side === 0) compareKeys(node, other);
        }
      }
    }

    function checkLanguage(node, text) {
      const isCode = node.parent.key === node || ['BinaryExpression', 'TSLiteralType'].includes(node.parent.type);
      if (typeof text !== 'string' || isCode) return;
      const ancestors = context.sourceCode.getAncestors(node);
      const at = ancestors.findIndex(({ callee }) => callee?.name === 'defineMessages');
      const language = LANGUAGES[ancestors[at]?.arguments.indexOf(ancestors[at + 1])];
      if (language?.isForeign(text)) context.report({ node, message: `"${text}" is not ${language.name}.` });
    }

    return {
      'CallExpression[callee.name=defineMessages]': (node) => compareKeys(...node.arguments),
      Literal: (node) => checkLanguage(node, node.value),
      TemplateLiteral: (node) => checkLanguage(node, node.quasis.map(({ value }) => value.cooked).join(' ')),
    };
  },
};
