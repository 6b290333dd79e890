/** Whether no phone or device can reach this host. */
export function isOnlyThisComputer(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
}
