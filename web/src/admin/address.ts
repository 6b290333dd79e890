/** Whether no phone or device can reach this address, which by default is the one that the console was opened at. */
export function isOnlyThisComputer(host = location.hostname): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
}
