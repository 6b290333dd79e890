create table rate_plans (
    id {key},
    -- The current version. Set in the transaction that creates the plan.
    version_id bigint,
    version bigint not null default 1,
    retired boolean not null default false
);

-- A version never changes, so a booking that points at one has its price frozen.
create table rate_plan_versions (
    id {key},
    terms text not null
);

create table spaces (
    id {key},
    shop_id bigint not null references shops,
    name text not null,
    kind text not null,
    capacity bigint not null,
    area text,
    cleaning_minutes bigint not null,
    rate_plan_id bigint not null references rate_plans,
    version bigint not null default 1,
    retired boolean not null default false
);
create index spaces_by_shop on spaces (shop_id, id);

create table bookings (
-- only: sqlite
    -- Only this spelling makes it the row's own key, which saves an index.
    order_id integer primary key references orders,
-- only: postgres
    order_id bigint primary key references orders,
-- both
    space_id bigint not null references spaces,
    plan_version_id bigint not null references rate_plan_versions,
    starts_at bigint not null,
    ends_at bigint not null,
    persons bigint not null,
    package text,
    extras text not null,
    cleaning_minutes bigint not null,
    -- Where its claim starts: before starts_at if the guest came early.
    claimed_from bigint not null,
    entered_at bigint,
    finished_at bigint,
    -- Null until the guest enters, the far future during the visit, then its end.
    in_use_until bigint,
    -- The guest's latest request to open a door.
    unlock_id bigint,
    unlock_door text,
    unlock_state text,
    -- The door that last failed and has not opened since.
    failed_door text,
    reminded_at bigint,
    -- When the clock next has something to do for it.
    wake_at bigint
);
create index visits_by_space on bookings (space_id, in_use_until) where in_use_until is not null;

-- Promise 1: the database itself refuses claims that overlap, whatever made them.
create table claims (
    space_id bigint not null references spaces,
    starts_at bigint not null,
    ends_at bigint not null,
    order_id bigint references orders,
    primary key (space_id, starts_at),
    check (starts_at < ends_at)
-- only: postgres
    -- A one-value range stands for equality, which would otherwise need an extension.
    , constraint claims_never_overlap exclude using gist (
        int8range(space_id, space_id, '[]') with &&, int8range(starts_at, ends_at) with &&)
);

-- only: sqlite
) without rowid;

-- Claims that exist do not overlap, so only the last one that starts before the new end can be in the way.
create trigger new_claims_never_overlap before insert on claims
when new.starts_at < (
    select ends_at from claims where space_id = new.space_id and starts_at < new.ends_at
    order by starts_at desc limit 1)
begin select raise(abort, 'claims_never_overlap'); end;

create trigger changed_claims_never_overlap before update on claims
when new.starts_at < (
    select ends_at from claims where space_id = new.space_id and starts_at < new.ends_at
    and not (space_id = old.space_id and starts_at = old.starts_at)
    order by starts_at desc limit 1)
begin select raise(abort, 'claims_never_overlap'); end;
