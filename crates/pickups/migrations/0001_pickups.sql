create table materials (
    id {key},
    name text not null,
    price_per_kg bigint not null check (price_per_kg >= 0),
    version bigint not null default 1,
    retired boolean not null default false
);

-- The materials that were being bought after each edit of one, so that an order keeps the prices that it was made under.
create table price_lists (
    id {key},
    prices text not null
);

create table pickup_terms (
    shop_id {given_key} references shops,
    call_out_fee bigint not null,
    requires_photos boolean not null,
    windows text not null,
    version bigint not null
);

-- A window has a row once somebody has booked into it.
create table pickup_windows (
    shop_id bigint not null references shops,
    starts_at bigint not null,
    capacity bigint not null,
    booked bigint not null,
    primary key (shop_id, starts_at),
    check (booked between 0 and capacity)
);

-- At most one row.
create table routing (
    service text not null,
    url text,
    sealed_key bytea
);

create table addresses (
    id {key},
    member_id bigint not null references members,
    address text not null,
    location text not null
);
create index addresses_by_member on addresses (member_id);

create table collectors (
    id {key},
    member_id bigint not null unique references members,
    shop_id bigint not null references shops,
    name text,
    capacity bigint not null,
    -- The pickups that they have accepted and not weighed.
    workload bigint not null default 0,
    -- Rises with every change that the roster in memory follows.
    revision bigint not null default 0,
    ratings bigint not null default 0,
    stars bigint not null default 0,
    version bigint not null default 1,
    retired boolean not null default false,
    check (workload between 0 and capacity)
);

create table pickups (
    order_id {given_key} references orders,
    address text not null,
    location text not null,
    approximate boolean not null,
    note text,
    photos text not null,
    bulky boolean not null,
    price_list_id bigint references price_lists,
    window_start bigint,
    window_end bigint,
    -- When the first round was due.
    dispatch_from bigint,
    -- Both are set while it waits for a collector.
    next_round_at bigint,
    give_up_at bigint,
    collector_id bigint references collectors,
    first_accepted_at bigint,
    -- Set while a collector has it and has not weighed it.
    late_at bigint,
    weighed_at bigint,
    -- What the collector's weighing came to, before staff corrected it.
    weighed_payout bigint,
    confirm_by bigint,
    payout bigint check (payout >= 0),
    payout_state text,
    dispute text,
    answer text,
    cancelled_by text,
    stars bigint check (stars between 1 and 5),
    comment text
);
create index open_pickups on orders (member_id) where kind = 'pickup' and standing in ('unpaid', 'open');
create index pickups_in_hand on pickups (collector_id) where late_at is not null;
create index pickups_by_collector on pickups (collector_id, weighed_at) where collector_id is not null;
create index pickups_by_dispatch on pickups (dispatch_from);
create index pickups_by_weighing on pickups (weighed_at) where weighed_at is not null;
create index payouts_in_review on pickups (order_id) where payout_state = 'in_review';

create table pickup_offers (
    order_id bigint not null references orders,
    collector_id bigint not null references collectors,
    -- Null if staff assigned the pickup without an offer.
    distance_m bigint,
    by_road boolean not null,
    -- An open offer has lapsed once this has come.
    expires_at bigint not null,
    state text not null,
    primary key (order_id, collector_id)
) {clustered};
create index open_pickup_offers on pickup_offers (collector_id, expires_at) where state = 'open';

create table weighed_items (
    order_id bigint not null references orders,
    position bigint not null,
    material_id bigint not null references materials,
    name text not null,
    grams bigint not null check (grams > 0),
    price_per_kg bigint not null,
    amount bigint not null,
    photo text,
    primary key (order_id, position)
);
