/** Has the browser download what is at this address, under the name that the server gives unless there is a `name`. */
export function saveFrom(href: string, name = ''): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  saveFrom(href, name);
  URL.revokeObjectURL(href);
}
