import { reactive, ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { useForm } from '../admin/form/form';
import { api, problemOf, token, unwrap } from '../shared/api';

/** A staff sign-in form, which goes on to the page that was asked for. */
export function useSignIn() {
  const route = useRoute();
  const router = useRouter();
  const { busy, attempt, submit } = useForm({ wrong_password: 'password', wrong_code: 'code' });
  const account = reactive({ username: '', password: '' });
  /** Absent until the server asks for it. */
  const code = ref<string>();

  watch(
    () => account.username,
    () => (code.value = undefined),
  );

  async function signIn(): Promise<void> {
    // Authenticator apps show a code as "123 456".
    const body = { ...account, username: account.username.trim(), code: code.value?.replace(/\s/g, '') };
    try {
      token.value = (await unwrap(api.POST('/auth/staff-tokens', { body }))).token;
    } catch (error) {
      if (problemOf(error)?.code !== 'code_required') throw error;
      code.value = '';
      return;
    }
    await router.replace(String(route.query.next ?? '/'));
  }

  return { account, code, busy, attempt, signIn: () => submit(signIn) };
}
