import { messageOf } from './api';
import { SignInNeeded } from './member';
import { callWx } from './wx';

export interface StepPage {
  data: { busy: boolean };
  /** Where in the guest app this page leads back to. */
  path: string;
  setData(changes: { busy?: boolean; error?: string }): void;
}

/** Runs what a page or its button does, and shows the wait and the failure. A second tap meanwhile is ignored. */
export async function runStep(page: StepPage, step: () => Promise<unknown>): Promise<void> {
  if (page.data.busy) return;
  page.setData({ busy: true, error: '' });
  try {
    await step();
  } catch (error) {
    if (!(error instanceof SignInNeeded)) page.setData({ error: messageOf(error) });
    else await callWx('redirectTo', { url: `/pages/sign-in/sign-in?path=${encodeURIComponent(page.path)}` });
  } finally {
    page.setData({ busy: false });
  }
}
