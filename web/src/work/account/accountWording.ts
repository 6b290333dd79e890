import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    title: '员工工作台',
    intro: '用店主给你的账号登录。忘记密码，请让店主重设。',
    code: '动态验证码',
    codeHint: '验证器应用里的 6 位数字。',
    signIn: '登录',
    collector: '我是回收员',
    signOut: '退出登录',
    role: '角色',
    console: '打开管理后台',
  },
  {
    title: 'Wuren for staff',
    intro: 'Sign in with the account that the owner gave you. They can also reset your password.',
    code: 'Code',
    codeHint: 'The 6 digits in your authenticator app.',
    signIn: 'Sign in',
    collector: 'I am a collector',
    signOut: 'Sign out',
    role: 'Role',
    console: 'Open the console',
  },
);
