create table orders (
    id {key},
    kind text not null,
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
    created_at bigint not null,
    expires_at bigint,
    paid_at bigint,
    ended_at bigint,
    check (refunded + refunding <= paid)
);
create index orders_by_member on orders (member_id, id);
create index orders_by_shop on orders (shop_id, id);
create index owing_orders on orders (member_id) where due > 0;

create table payments (
    id {key},
    order_id bigint not null references orders,
    provider text not null,
    -- With the id, it makes the number that the provider knows this attempt by.
    salt text not null,
    -- A digest of the Idempotency-Key and request that made it.
    request bytea,
    amount bigint not null check (amount > 0),
    state text not null,
    transaction_id text,
    -- Refunds asked for, confirmed or not.
    returned bigint not null default 0,
    created_at bigint not null,
    check (returned between 0 and amount),
    check (state <> 'succeeded' or transaction_id is not null)
);
create index payments_by_order on payments (order_id);
create unique index one_payment_per_transaction on payments (provider, transaction_id) where transaction_id is not null;

create table refunds (
    id {key},
    order_id bigint not null references orders,
    payment_id bigint not null references payments,
    amount bigint not null check (amount > 0),
    reason text not null,
    state text not null,
    created_at bigint not null
);
create index refunds_by_order on refunds (order_id);

-- Each row moves one amount between two accounts, so the books balance by construction.
create table ledger (
    id {key},
    at bigint not null,
    shop_id bigint not null,
    order_id bigint not null references orders,
    payment_id bigint references payments,
    debit text not null,
    credit text not null,
    amount bigint not null check (amount > 0),
    check (debit <> credit)
);
create index ledger_by_order on ledger (order_id);

-- The sandbox provider's own books, which stand for those of a real one.
create table sandbox_charges (
    reference text primary key,
    amount bigint not null
);

-- only: sqlite
create trigger ledger_is_never_changed before update on ledger
begin select raise(abort, 'the ledger is append-only'); end;
create trigger ledger_is_never_cut before delete on ledger
begin select raise(abort, 'the ledger is append-only'); end;

-- only: postgres
create trigger ledger_is_append_only before update or delete on ledger
for each row execute function refuse_change();
