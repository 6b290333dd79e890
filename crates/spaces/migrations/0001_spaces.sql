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
    id {lasting_key},
    shop_id bigint not null references shops,
    name text not null,
    kind text not null,
    capacity bigint not null,
    area text,
    cleaning_minutes bigint not null,
    rate_plan_id bigint not null references rate_plans,
    photos text not null default '[]',
    high_watts bigint,
    version bigint not null default 1,
    retired boolean not null default false
);
create index spaces_by_shop on spaces (shop_id, id);

-- A shop without a row has the defaults.
create table house_rules (
    shop_id {given_key} references shops,
    walk_ins boolean not null,
    enter_dirty_early boolean not null,
    sell_dirty_now boolean not null,
    cleaning_pay bigint not null,
    wifi_name text,
    wifi_password text,
    version bigint not null
);

-- A shop without a row has none, but for its own night_review.
create table safeguards (
    shop_id {given_key} references shops,
    terms text not null
);

create table cameras (
    id {key},
    shop_id bigint not null references shops,
    name text not null,
    account_id bigint not null references service_accounts,
    stream text not null,
    space_ids text not null,
    checks_faces boolean not null,
    recorded_since bigint,
    -- Visits that ended by then have been checked for gaps.
    watched_until bigint not null,
    version bigint not null default 1,
    retired boolean not null default false
);

create table bookings (
    order_id {given_key} references orders,
    space_id bigint not null references spaces,
    plan_version_id bigint not null references rate_plan_versions,
    -- Of the settings for bookings.
    rules_version bigint not null default 0,
    -- A walk-in, which pays for the time used.
    metered boolean not null default false,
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
    -- The last request that was for another space or time.
    stale_unlock_id bigint,
    -- The door that last failed and has not opened since.
    failed_door text,
    -- When the guest first saw this space's keypad code. They may be inside without the lock having said so.
    code_shown_at bigint,
    reminded_at bigint,
    paused_at bigint,
    -- All earlier pauses together.
    paused_ms bigint not null default 0,
    -- The least that cancelling or finishing early costs, whatever it has been changed to since.
    kept_fee bigint not null default 0,
    -- An extension or a change that is held until it is paid, and the space that it is for.
    pending_change text,
    pending_space_id bigint references spaces,
    -- Rises when a door link is made and when it is withdrawn, so it is odd while one works.
    door_link bigint not null default 0,
    reported text,
    -- Null unless it was made at night and held for staff.
    review text,
    -- When the clock next has something to do for it.
    wake_at bigint
);
create index finished_visits on bookings (space_id, starts_at, finished_at) where finished_at is not null;
create index visits_by_space on bookings (space_id, in_use_until) where in_use_until is not null;

-- Somebody who came to a booking's guarded door: the member who booked, or a friend with a door link.
create table visitors (
    id {key},
    order_id bigint not null references orders,
    member_id bigint not null references members,
    clearance text not null,
    mismatches bigint not null,
    asked_at bigint,
    came_at bigint,
    unique (order_id, member_id)
);
create index visitors_by_member on visitors (member_id);
create index waiting_visitors on visitors (id) where asked_at is not null;

-- A visit that changed spaces after the entry.
create table moves (
    id {key},
    order_id bigint not null references orders,
    left_space_id bigint not null references spaces,
    at bigint not null
);
create index moves_by_order on moves (order_id);

create table blocks (
    id {key},
    space_id bigint not null references spaces,
    -- Of the first time, if it is weekly.
    starts_at bigint not null,
    ends_at bigint not null,
    weekly boolean not null,
    last_day text,
    reason text not null,
    -- How many weeks have their claims.
    weeks_claimed bigint not null default 0,
    -- When nothing is left of it, which is brought forward if it is lifted.
    over_at bigint not null
);
create index blocks_by_end on blocks (over_at);

create table waits (
    id {key},
    member_id bigint not null references members,
    space_id bigint not null references spaces,
    starts_at bigint not null,
    ends_at bigint not null,
    -- Whether the member has been told that it is free, since a claim last let go of any of it.
    told boolean not null default false
);
create index waits_by_member on waits (member_id);
create index waits_by_space on waits (space_id);

-- With 'on' or 'off', staff hold the power that way until ends_at. With 'auto', ends_at is when the last use that
-- no booking records ended, so that the light lingers.
create table space_power (
    space_id {given_key} references spaces,
    mode text not null,
    ends_at bigint not null
);

create table cleaning_tasks (
    id {key},
    space_id bigint not null references spaces,
    -- The visit that made the space dirty, if one did.
    order_id bigint references orders,
    state text not null,
    pay bigint not null,
    cleaner_id bigint references staff,
    -- When the claim, or the work with its power, runs out.
    lapses_at bigint,
    photos text not null default '[]',
    note text,
    answer text,
    created_at bigint not null,
    finished_at bigint,
    -- The date of that in the shop's zone.
    finished_on text
);
create unique index one_unfinished_task on cleaning_tasks (space_id) where state in ('open', 'claimed', 'working');
create index tasks_to_review on cleaning_tasks (id) where state = 'submitted';
create index tasks_by_day on cleaning_tasks (finished_on) where finished_on is not null;

-- Promise 1: the database itself refuses claims that overlap, whatever made them.
create table claims (
    space_id bigint not null references spaces,
    starts_at bigint not null,
    ends_at bigint not null,
    order_id bigint references orders,
    -- Held for a change to the order that has yet to be paid.
    is_hold boolean not null default false,
    block_id bigint references blocks,
    primary key (space_id, starts_at),
    check (starts_at < ends_at)
-- only: postgres
    -- Boxes that touch overlap, hence the halves. Two ranges would take twice as long to check.
    , constraint claims_never_overlap exclude using gist (
        box(point(space_id, starts_at), point(space_id + 0.5, ends_at - 0.5)) with &&)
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
