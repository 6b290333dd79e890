create table goods (
    id {key},
    name text not null,
    category text,
    price bigint not null check (price >= 0),
    photo text,
    version bigint not null default 1,
    retired boolean not null default false
);

-- A count of one thing: of some goods in a shop, or of what a sale offers.
create table stocks (
    id {key},
    shop_id bigint not null references shops,
    -- Null for a sale's.
    goods_id bigint references goods,
    -- The shop's stock that a sale of goods takes from, and hands its leftovers back to.
    source_id bigint references stocks,
    total bigint not null default 0,
    remaining bigint not null default 0 check (remaining >= 0),
    held bigint not null default 0 check (held >= 0),
    sold bigint not null default 0 check (sold >= 0),
    -- That of the latest movement.
    revision bigint not null default 0,
    per_member bigint,
    low_stock bigint,
    fulfilment text not null,
    device_id bigint references devices,
    channel bigint,
    version bigint not null default 1,
    retired boolean not null default false,
    check (total = remaining + held + sold)
);
create unique index one_stock_per_shop on stocks (shop_id, goods_id) where goods_id is not null;

create table stock_movements (
    id {key},
    stock_id bigint not null references stocks,
    -- Counts from 1 without a gap, so that a gate knows whether it has missed one.
    revision bigint not null,
    at bigint not null,
    kind text not null,
    quantity bigint not null,
    -- After this movement.
    remaining bigint not null,
    order_id bigint references orders,
    member_id bigint,
    -- What let a hold through the gate.
    admission text,
    staff_id bigint,
    note text,
    unique (stock_id, revision)
);

create table sales (
    id {key},
    stock_id bigint not null unique references stocks,
    name text not null,
    price bigint not null check (price >= 0),
    photo text,
    starts_at bigint not null,
    ends_at bigint not null,
    strategy text not null,
    item text,
    -- The terms of the coupon or card, as they were when the sale was made.
    perk text,
    stopped boolean not null default false,
    requests bigint not null default 0
);
create index sales_by_end on sales (ends_at);

create table purchases (
    order_id {given_key} references orders,
    parent_id bigint references orders,
    sale_id bigint references sales,
    -- Set if it came through a queue, which is how its ticket finds it.
    admission text,
    -- The latest, and how it stands. A door that no longer exists fails without one.
    unlock_id bigint references commands,
    unlock_state text
);
create index purchases_by_parent on purchases (parent_id) where parent_id is not null;
create index purchases_by_sale on purchases (sale_id, order_id) where sale_id is not null;
create unique index one_purchase_per_ticket on purchases (admission) where admission is not null;

create table purchase_items (
    order_id bigint not null references orders,
    stock_id bigint not null references stocks,
    name text not null,
    quantity bigint not null check (quantity > 0),
    state text not null,
    fulfilment text not null,
    handed_over_at bigint,
    -- The first that was sent to its door.
    unlock_id bigint references commands,
    primary key (order_id, stock_id)
) {clustered};

create table purchase_perks (
    order_id bigint not null references orders,
    coupon_id bigint references coupons,
    card_id bigint references cards
);
create index purchase_perks_by_order on purchase_perks (order_id);

-- only: sqlite
create trigger stock_movements_are_never_changed before update on stock_movements
begin select raise(abort, 'stock movements are append-only'); end;
create trigger stock_movements_are_never_cut before delete on stock_movements
begin select raise(abort, 'stock movements are append-only'); end;

-- only: postgres
create trigger stock_movements_are_append_only before update or delete on stock_movements
for each row execute function refuse_change();
