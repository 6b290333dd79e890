-- Rises with every edit of a title, so that a search index can tell what it has not seen. Its row guards the titles.
create table catalogue (
    id {given_key} check (id = 1),
    edition bigint not null
);
insert into catalogue (id, edition) values (1, 0);

create table titles (
    id {key},
    title text not null,
    author text,
    isbn text unique,
    price bigint,
    cover text references uploads,
    -- Typed by a member who shared a copy, and not yet seen by staff.
    proposed boolean not null,
    edition bigint not null,
    version bigint not null default 1,
    retired boolean not null default false
);
create index titles_by_edition on titles (edition);
create index titles_by_title on titles (title);

create table cabinets (
    id {lasting_key},
    shop_id bigint not null references shops,
    name text not null,
    cell_count bigint not null,
    device_id bigint not null unique references devices,
    sensing text not null,
    location text,
    keypad_hash bytea unique,
    -- When the latest wrong codes were typed.
    wrong_codes text not null default '[]',
    keypad_locked_until bigint,
    counted_at bigint,
    version bigint not null default 1,
    retired boolean not null default false
);

create table copies (
    id {key},
    title_id bigint not null references titles,
    -- Of the cabinet that it was last in.
    shop_id bigint not null references shops,
    tag text,
    -- Null if it is the operator's.
    owner_id bigint references members,
    state text not null,
    listing text not null,
    answer text,
    -- Kept from others until the title's queue has been served.
    earmarked boolean not null default false,
    -- The loan whose return rests on a closing door alone.
    unverified_order_id bigint references orders,
    created_at bigint not null
);
create index copies_by_title on copies (title_id);
create index copies_by_owner on copies (owner_id, id) where owner_id is not null;
create unique index one_copy_per_tag on copies (upper(tag)) where tag is not null;

create table cells (
    id {key},
    cabinet_id bigint not null references cabinets,
    number bigint not null,
    state text not null,
    copy_id bigint references copies,
    -- The loan that it is reserved for.
    order_id bigint references orders,
    -- The highest in a cabinet took the latest return.
    return_rank bigint not null default 0,
    -- Unlocks that failed in a row.
    failures bigint not null default 0,
    opening_id bigint,
    -- While it is set, the cell is not offered.
    doubted_at bigint,
    -- What the cabinet last said; null if nothing, or if staff have looked since.
    sensed_occupied boolean,
    sensed_tag text,
    open_since bigint,
    last_seq bigint,
    closed_seq bigint,
    -- The first query since anything happened here. Answers to earlier ones are stale.
    first_query_id bigint,
    unique (cabinet_id, number)
);
create unique index one_cell_per_copy on cells (copy_id) where copy_id is not null;
create unique index one_cell_per_loan on cells (order_id) where order_id is not null;

-- Each time that a cell is unlocked for a purpose, until it is known what came of it.
create table openings (
    id {key},
    cell_id bigint not null references cells,
    device_id bigint not null references devices,
    purpose text not null,
    order_id bigint references orders,
    copy_id bigint references copies,
    state text not null,
    -- Unlocking again for the same purpose continues the opening.
    first_unlock_id bigint not null references commands,
    unlock_id bigint not null references commands,
    first_asked_at bigint not null,
    asked_at bigint not null,
    opened_before boolean not null default false,
    -- The cell's last event before the first unlock. None up to it can be about this opening.
    after_seq bigint,
    saw_open boolean not null default false,
    -- Queries sent, and one more once silence has been acted on.
    steps bigint not null default 0,
    ended_at bigint
);
create index openings_by_cell on openings (cell_id, id);
create index openings_by_order on openings (order_id) where order_id is not null;
create index awaited_openings on openings (cell_id) where state = 'awaited';

create table loans (
    order_id {given_key} references orders,
    member_id bigint not null references members,
    title_id bigint not null references titles,
    copy_id bigint not null references copies,
    owner_id bigint references members,
    price bigint,
    rules_version bigint not null,
    -- It counts against the member's limit, and keeps its copy from other loans.
    is_open boolean not null,
    -- Of the pickup, and then of the latest return. An imported loan starts with neither.
    cabinet_id bigint references cabinets,
    cell_id bigint references cells,
    holds_cell boolean not null,
    pickup_code text,
    held_until bigint,
    wake_at bigint,
    opening_id bigint references openings,
    picked_up_at bigint,
    due_at bigint,
    renewals bigint not null default 0,
    turned_away boolean not null default false,
    tried_return boolean not null default false,
    -- When the fine stopped growing.
    stopped_at bigint,
    returned_at bigint,
    lost_at bigint,
    loss text,
    no_show boolean not null default false,
    -- The cabinet let the member down, so a no-show costs nothing.
    blameless boolean not null default false,
    blocked boolean not null default false,
    forgiven boolean not null default false,
    disputed boolean not null default false,
    paid_to_owner bigint not null default 0,
    -- The overdue day of the last reminder; 0 for the one before the due time.
    reminded_day bigint,
    photo text references uploads
);
create unique index one_open_loan_per_copy on loans (copy_id) where is_open;
create unique index one_loan_per_code on loans (cabinet_id, pickup_code) where pickup_code is not null;
create index loans_by_member on loans (member_id, is_open);
create index loans_by_copy on loans (copy_id, order_id);
create index loans_by_pickup on loans (picked_up_at) where picked_up_at is not null;
create index loans_by_return on loans (returned_at) where returned_at is not null;
create index loans_by_loss on loans (lost_at) where lost_at is not null;

create table loan_disputes (
    id {key},
    order_id bigint not null references orders,
    reason text not null,
    -- The bill when it was raised.
    total bigint not null,
    state text not null,
    answer text,
    created_at bigint not null
);
create index disputes_by_order on loan_disputes (order_id);
create unique index one_pending_dispute on loan_disputes (order_id) where state = 'pending';

create table queue_places (
    id {key},
    title_id bigint not null references titles,
    member_id bigint not null references members,
    created_at bigint not null,
    unique (member_id, title_id)
);
create index queue_by_title on queue_places (title_id, id);

create table credit_entries (
    id {key},
    member_id bigint not null references members,
    at bigint not null,
    reason text not null,
    -- What the rule asks for, and what was left of that between 0 and 100.
    asked bigint not null,
    change bigint not null,
    credit bigint not null,
    reversal boolean not null,
    order_id bigint references orders,
    note text
);
create index credit_by_member on credit_entries (member_id, id);
create index credit_by_order on credit_entries (order_id) where order_id is not null;

-- Members below full credit, and when the week that earns their next point began.
create table credit_weeks (
    member_id {given_key} references members,
    began_at bigint not null
);

-- only: sqlite
create trigger credit_entries_are_never_changed before update on credit_entries
begin select raise(abort, 'credit entries are append-only'); end;
create trigger credit_entries_are_never_cut before delete on credit_entries
begin select raise(abort, 'credit entries are append-only'); end;

-- only: postgres
create trigger credit_entries_are_append_only before update or delete on credit_entries
for each row execute function refuse_change();
