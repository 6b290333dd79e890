// The browser's own bar code reader. Safari, WeChat on iPhones and pages on plain HTTP have none.

export type BarcodeFormat = 'qr_code' | 'ean_13';

type Detector = new (options: { formats: BarcodeFormat[] }) => {
  detect(source: HTMLVideoElement): Promise<{ rawValue: string }[]>;
};

export const BarcodeDetector = (window as { BarcodeDetector?: Detector }).BarcodeDetector;

export const canScan = BarcodeDetector !== undefined && 'mediaDevices' in navigator;

/** A book may carry a shop's bar code beside its own. */
export const isbnIn = (code: string): string | undefined => /^97[89]\d{10}$/.exec(code)?.[0];

/** The QR code on a cabinet is the address of its page. */
export const cabinetIdIn = (code: string): string | undefined => /\/cabinets\/(\w+)\/?(?:[?#]|$)/.exec(code)?.[1];

/** A voucher's QR code is the code itself, or on Douyin a short link. */
export const voucherCodeIn = (code: string): string | undefined =>
  /^([\w-]{4,64}|https:\/\/v\.douyin\.com\/\S{1,100})$/.exec(code.trim())?.[0];
