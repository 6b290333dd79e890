// The encoder behind the console's QR codes, without the component library around it.
import qrcodegen from 'naive-ui/es/qr-code/src/qrcodegen';

/** The blank border that a reader needs, in modules. */
const QUIET_ZONE = 4;

/** An SVG path with one unit to a module, and the side of its square. */
export function drawQrCode(text: string): { path: string; side: number } {
  const code = qrcodegen.QrCode.encodeText(text, qrcodegen.QrCode.Ecc.QUARTILE);
  const squares = code
    .getModules()
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : '')));
  return { path: squares.join(''), side: code.size + 2 * QUIET_ZONE };
}
