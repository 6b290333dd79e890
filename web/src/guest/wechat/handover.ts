// The mini-program passes what it has learnt in the address's fragment, which no server or log sees.
// This runs as it is imported, which has to be before the router reads the address.
import { token } from '../../shared/api';
import { signInWithTicket } from '../account/signIn';
import { scannedCode } from '../vouchers/codes';
import { inMiniProgram } from './scene';

const fragment = new URLSearchParams(location.hash.slice(1));
const [memberToken, ticket, voucher] = ['token', 'ticket', 'voucher'].map((name) => fragment.get(name));

if (memberToken || ticket || voucher) history.replaceState(null, '', location.pathname + location.search);

// Anywhere else the address may be a stranger's link, meant to put the guest into the stranger's account.
if (inMiniProgram) {
  if (memberToken) token.value = memberToken;
  if (ticket) signInWithTicket(ticket);
  if (voucher) scannedCode.value = voucher;
}
