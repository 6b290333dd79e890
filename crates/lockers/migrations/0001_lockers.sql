create table locker_banks (
    id {key},
    shop_id bigint not null references shops,
    device_id bigint not null unique references devices,
    name text not null,
    lockers bigint not null,
    price bigint not null check (price > 0),
    -- Whatever an owner edits has these two.
    version bigint not null default 1,
    retired boolean not null default false
);

create table rentals (
    order_id {given_key} references orders,
    bank_id bigint not null references locker_banks,
    locker bigint not null,
    held boolean not null,
    unlock_state text
);
create unique index one_rental_per_locker on rentals (bank_id, locker) where held;
