import { showToast } from './vant';

export function toast(message: string): void {
  showToast({ message, position: 'top', duration: 4000, wordBreak: 'normal' });
}
