/** Whether the console was opened at an address that no phone or device can reach. */
export function isOnlyThisComputer(): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
}
