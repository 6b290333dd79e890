import type { Page } from 'playwright-core';

/** Gives the phone a camera in which the browser reads `codes[format]`. */
export async function showCamera(page: Page, codes: Record<string, string>): Promise<void> {
  await page.addInitScript(`
    window.BarcodeDetector = class {
      constructor({ formats }) { this.detect = async () => [{ rawValue: ${JSON.stringify(codes)}[formats[0]] }]; }
    };
    navigator.mediaDevices.getUserMedia = async () => {
      const canvas = document.createElement('canvas');
      setInterval(() => canvas.getContext('2d').fillRect(0, 0, 9, 9), 50);
      return canvas.captureStream();
    };`);
}
