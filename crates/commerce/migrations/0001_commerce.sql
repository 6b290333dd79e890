create table orders (
    id {lasting_key},
    kind text not null,
    channel text not null,
    member_id bigint not null references members,
    shop_id bigint not null references shops,
    -- The state belongs to the kind of order; the standing is what it means for the money.
    state text not null,
    standing text not null,
    lines text not null,
    total bigint not null check (total >= 0),
    deposit bigint not null check (deposit >= 0),
    paid bigint not null default 0,
    refunded bigint not null default 0 check (refunded >= 0),
    refunding bigint not null default 0 check (refunding >= 0),
    due bigint not null check (due >= 0),
    -- The part of what was paid that is still in the guest's own account.
    frozen bigint not null default 0 check (frozen >= 0),
    -- The part of what was refunded that never left it.
    released bigint not null default 0 check (released between 0 and refunded),
    created_at bigint not null,
    expires_at bigint,
    paid_at bigint,
    ended_at bigint,
    check (refunded + refunding <= paid)
);
create index orders_by_member on orders (member_id, id);
create index orders_by_shop on orders (shop_id, id);
create index orders_by_shop_and_state on orders (shop_id, state, id);
create index paid_orders on orders (paid_at, shop_id, member_id) where paid_at is not null;
create index owing_orders on orders (member_id) where due > 0;

-- Where and when each member first paid for an order, which made them a new guest.
create table first_orders (
    member_id {given_key} references members,
    shop_id bigint not null references shops,
    paid_at bigint not null
);
create index first_orders_by_time on first_orders (paid_at, shop_id);

-- A provider's record of one merchant account's day.
create table bills (
    id {key},
    account_id bigint not null references service_accounts,
    day text not null,
    state text not null,
    -- When it is first fetched.
    due_at bigint not null,
    lines bigint not null default 0,
    received bigint not null default 0,
    refunded bigint not null default 0,
    fees bigint not null default 0,
    applied bigint not null default 0,
    error text,
    reconciled_at bigint,
    unique (account_id, day)
);

create table discrepancies (
    id {key},
    bill_id bigint not null references bills,
    kind text not null,
    movement text not null,
    reference text not null,
    transaction_id text not null,
    order_id bigint references orders,
    billed bigint,
    expected bigint,
    -- What staff found. Null while it is open.
    note text,
    unique (bill_id, kind, movement, reference, transaction_id)
);
create index open_discrepancies on discrepancies (id) where note is null;

create table payments (
    id {key},
    order_id bigint not null references orders,
    provider text not null,
    account_id bigint references service_accounts,
    -- The WeChat app that the guest was in, and whatever else the provider needs to be told again.
    app_id text,
    handle text,
    -- With the id, it makes the number that the provider knows this attempt by.
    salt text not null,
    -- A digest of the Idempotency-Key and request that made it.
    request bytea,
    amount bigint not null check (amount > 0),
    -- The part of a wallet payment that was bonus.
    bonus bigint not null default 0,
    state text not null,
    transaction_id text,
    -- Refunds asked for, confirmed or not.
    returned bigint not null default 0,
    -- These four are null unless it is a freeze.
    freeze_state text,
    capture_by bigint,
    captured bigint check (captured between 0 and amount),
    capture_id text,
    created_at bigint not null,
    -- When the money was known to be in the merchant account, and the bill that shows it.
    received_at bigint,
    bill_id bigint references bills,
    check (returned between 0 and amount),
    check (state <> 'succeeded' or transaction_id is not null)
);
create index payments_by_order on payments (order_id);
create index unbilled_payments on payments (account_id, received_at) where received_at is not null and bill_id is null;
create unique index one_payment_per_transaction on payments (provider, transaction_id) where transaction_id is not null;

create table refunds (
    id {lasting_key},
    order_id bigint not null references orders,
    payment_id bigint not null references payments,
    amount bigint not null check (amount > 0),
    reason text not null,
    state text not null,
    -- How often the provider has declined it.
    round bigint not null default 0,
    created_at bigint not null,
    -- When the money was known to have left the merchant account, and the bill that shows it.
    sent_at bigint,
    bill_id bigint references bills
);
create index refunds_by_order on refunds (order_id);
create index unbilled_refunds on refunds (sent_at) where sent_at is not null and bill_id is null;

create table refund_requests (
    id {key},
    order_id bigint not null references orders,
    -- Null asks for everything.
    amount bigint,
    reason text not null,
    state text not null,
    answer text,
    created_at bigint not null
);
create index refund_requests_by_order on refund_requests (order_id);
create unique index one_pending_refund_request on refund_requests (order_id) where state = 'pending';

-- Each row moves one amount between two accounts, so the books balance by construction.
create table ledger (
    id {key},
    at bigint not null,
    -- Both are null where staff or an import changed a wallet.
    shop_id bigint,
    order_id bigint references orders,
    payment_id bigint references payments,
    -- Whose wallet, if one of the accounts is a wallet's.
    member_id bigint references members,
    -- Set for a provider's fees.
    bill_id bigint references bills,
    debit text not null,
    credit text not null,
    amount bigint not null check (amount > 0),
    -- So that reports read one index and no table: the order's channel if one of the accounts is revenue, and the way
    -- of paying if money came in or went out.
    channel text,
    provider text,
    check (debit <> credit)
);
create index ledger_by_order on ledger (order_id);
create index ledger_by_bill on ledger (bill_id) where bill_id is not null;
create index ledger_by_channel on ledger (channel, shop_id, at, debit, amount) where channel is not null;
create index ledger_by_provider on ledger (provider, shop_id, at, debit, amount) where provider is not null;

create table wallets (
    member_id {given_key} references members,
    cash bigint not null default 0 check (cash >= 0),
    bonus bigint not null default 0 check (bonus >= 0)
);

create table wallet_entries (
    id {key},
    member_id bigint not null references members,
    at bigint not null,
    kind text not null,
    cash bigint not null,
    bonus bigint not null,
    -- Cash and bonus together, after this entry.
    balance bigint not null,
    order_id bigint references orders
);
create index wallet_entries_by_member on wallet_entries (member_id, id);

create table topup_offers (
    id {key},
    amount bigint not null,
    bonus bigint not null,
    version bigint not null default 1,
    retired boolean not null default false
);

create table topups (
    order_id {given_key} references orders,
    bonus bigint not null
);

create table withdrawals (
    id {key},
    order_id bigint not null references topups,
    amount bigint not null check (amount > 0),
    forfeited bigint not null,
    -- The part of the forfeit that the wallet still had as bonus. The rest had been spent, and came off the cash.
    bonus bigint not null,
    state text not null,
    answer text,
    created_at bigint not null
);
create index withdrawals_by_order on withdrawals (order_id);
create unique index one_withdrawal_per_topup on withdrawals (order_id) where state <> 'rejected';

create table transfers (
    id {key},
    member_id bigint not null references members,
    amount bigint not null check (amount > 0),
    provider text not null,
    account_id bigint references service_accounts,
    payee text,
    -- With the id and the round, it makes the number that the provider knows this transfer by.
    salt text not null,
    -- How often the provider has declined it.
    round bigint not null default 0,
    confirmation text,
    state text not null,
    answer text,
    created_at bigint not null
);
create index transfers_by_member on transfers (member_id, id);

create table coupon_offers (
    id {key},
    name text not null,
    benefit text not null,
    limits text not null,
    valid_days bigint,
    code text unique,
    stock bigint,
    issued bigint not null default 0,
    version bigint not null default 1,
    retired boolean not null default false
);

-- A coupon or a card has its own copy of the terms, so that editing an offer does not change it.
create table coupons (
    id {key},
    member_id bigint not null references members,
    -- Set if the member claimed it with the offer's code, which they can do once.
    claimed_offer_id bigint references coupon_offers,
    name text not null,
    benefit text not null,
    limits text not null,
    expires_at bigint,
    -- The order that uses it.
    order_id bigint references orders,
    created_at bigint not null
);
create index coupons_by_member on coupons (member_id, id);
create unique index one_claim_per_member on coupons (claimed_offer_id, member_id) where claimed_offer_id is not null;
create unique index one_coupon_per_order on coupons (order_id) where order_id is not null;

create table card_offers (
    id {key},
    name text not null,
    minutes bigint not null,
    price bigint not null,
    limits text not null,
    valid_days bigint,
    version bigint not null default 1,
    retired boolean not null default false
);

create table cards (
    id {key},
    member_id bigint not null references members,
    name text not null,
    minutes bigint not null,
    minutes_left bigint not null,
    limits text not null,
    expires_at bigint,
    created_at bigint not null,
    check (minutes_left between 0 and minutes)
);
create index cards_by_member on cards (member_id, id);

create table card_orders (
    order_id {given_key} references orders,
    name text not null,
    minutes bigint not null,
    limits text not null,
    valid_days bigint,
    -- Set once it is paid.
    card_id bigint references cards
);

create table card_uses (
    order_id {given_key} references orders,
    card_id bigint not null references cards,
    minutes bigint not null check (minutes > 0)
);

create table voucher_deals (
    id {key},
    name text not null,
    platform text not null,
    platform_id text,
    package text not null,
    price bigint not null check (price > 0),
    limits text not null,
    version bigint not null default 1,
    retired boolean not null default false
);

-- A voucher has its own copy of the deal's terms, as they were when it was last redeemed.
create table vouchers (
    id {key},
    deal_id bigint not null references voucher_deals,
    source text not null,
    -- As it was entered, and as its platform knows it.
    code text not null,
    platform_code text not null,
    platform text not null,
    name text not null,
    package text not null,
    price bigint not null,
    limits text not null,
    state text not null,
    order_id bigint references orders,
    account_id bigint references service_accounts,
    handle text,
    -- Whether the platform may have been asked to reverse it.
    reversal_sent boolean not null default false,
    expires_at bigint,
    created_at bigint not null,
    redeemed_at bigint
);
create index vouchers_by_code on vouchers (code);
create index vouchers_by_order on vouchers (order_id) where order_id is not null;
create index vouchers_by_state on vouchers (state, id);
create unique index one_use_per_voucher on vouchers (platform_code, platform) where state not in ('reversed', 'refused');

-- The sandbox provider's own books, which stand for those of a real one.
create table sandbox_charges (
    reference text primary key,
    amount bigint not null
) {clustered};

-- only: sqlite
create trigger ledger_is_never_changed before update on ledger
begin select raise(abort, 'the ledger is append-only'); end;
create trigger ledger_is_never_cut before delete on ledger
begin select raise(abort, 'the ledger is append-only'); end;

-- only: postgres
create trigger ledger_is_append_only before update or delete on ledger
for each row execute function refuse_change();
