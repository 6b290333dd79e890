-- Times are milliseconds since 1970, amounts are minor units.

create table installation (
    id {given_key} check (id = 1),
    sandbox boolean not null,
    currency text not null,
    -- Tells whether a data folder has the key that this data was encrypted with.
    key_fingerprint bytea not null,
    -- The last business time at which the server is known to have been working.
    alive_at bigint not null,
    -- How far a running clock is ahead of real time; null while a sandbox clock stands still.
    clock_ahead_ms bigint
);

create table outages (
    id {key},
    starts_at bigint not null,
    ends_at bigint not null
);
create index outages_by_end on outages (ends_at);

-- How the nights have gone. Its times are real time.
create table upkeep (
    id {given_key} check (id = 1),
    -- Of the backup that was last asked for.
    backup_reason text,
    backed_up_at bigint,
    backup_error text,
    checked_at bigint,
    violations text not null default '[]',
    -- The fingerprint of the key that the owner has a copy of.
    saved_key bytea,
    -- When the backup that this data was restored from was taken, until staff have been told.
    restored_from bigint
);
insert into upkeep (id) values (1);

create table members (
    id {lasting_key},
    -- Null once the member has deleted their account.
    phone text unique,
    name text,
    born_on text,
    verified_at bigint,
    credit bigint not null default 100 check (credit between 0 and 100),
    starting_credit bigint not null default 100,
    banned boolean not null default false,
    trusted boolean not null default false,
    created_at bigint not null
);

create table staff (
    id {key},
    name text not null,
    role text not null,
    -- A list of the shops that the role is limited to; null for all of them.
    shop_ids text,
    -- For the account of one API token, a list of the permissions that take the role's place.
    scopes text,
    -- Both are null for an account that holds API tokens.
    username text unique,
    password_hash text,
    -- Encrypted. It is asked for once a code has confirmed it, which sets totp_step.
    totp_secret bytea,
    -- The time step of the last code used, so that none is used twice.
    totp_step bigint,
    created_at bigint not null,
    version bigint not null default 1,
    retired boolean not null default false
);

create table staff_actions (
    id {key},
    staff_id bigint not null references staff,
    at bigint not null,
    method text not null,
    route text not null,
    subject text,
    reason text,
    trace_id text not null
);
create index actions_by_staff on staff_actions (staff_id, id);

-- Every version is kept, because an order keeps the rules that it was made under.
create table settings (
    section text not null,
    version bigint not null,
    value text not null,
    primary key (section, version)
);

create table tokens (
    id {lasting_key},
    hash bytea not null unique,
    kind text not null,
    member_id bigint references members,
    staff_id bigint references staff,
    created_at bigint not null,
    expires_at bigint,
    revoked boolean not null default false,
    check ((member_id is null) <> (staff_id is null))
);
create index tokens_by_member on tokens (member_id) where member_id is not null;
create index tokens_by_staff on tokens (staff_id) where staff_id is not null;

create table sign_in_codes (
    phone text primary key,
    signature bytea not null,
    attempts bigint not null,
    expires_at bigint not null
);

create table owner_links (
    hash bytea primary key,
    expires_at bigint not null
);

create table calendars (
    id {key},
    name text not null
);

create table calendar_days (
    calendar_id bigint not null references calendars,
    date text not null,
    kind text not null,
    name text not null,
    -- A year's notice can also move days of the December before it.
    notice_year bigint not null,
    primary key (calendar_id, date)
);

create table shops (
    id {lasting_key},
    name text not null,
    timezone text not null,
    location text,
    address text,
    phone text,
    hours text,
    night_review boolean not null,
    calendar_id bigint references calendars,
    language text not null,
    version bigint not null default 1,
    retired boolean not null default false
);

-- What a member says of who they are. Once it is verified, their own row has the name and the birth date.
create table identities (
    id {key},
    member_id bigint not null unique references members,
    shop_id bigint not null references shops,
    name text not null,
    document text not null,
    masked_number text not null,
    -- Null once the key has been replaced.
    sealed_number bytea,
    born_on text not null,
    -- Kept only while it waits for review.
    sealed_photo bytea,
    state text not null,
    answer text,
    submitted_at bigint not null
);
create index identities_by_state on identities (state, id);

-- Withdrawing consent deletes the row. The journal keeps when it was given and withdrawn.
create table face_consents (
    member_id {given_key} references members,
    given_at bigint not null,
    -- Agreeing to a portrait on the owner's machines is not agreeing to this.
    allows_tencent boolean not null,
    sealed_portrait bytea,
    portrait_confirmed boolean not null default false
);

-- The photos themselves are in the object store.
create table uploads (
    id text primary key,
    staff_id bigint references staff,
    member_id bigint references members,
    created_at bigint not null,
    check ((member_id is null) <> (staff_id is null))
);

-- Digests of the rows that were imported, so that none is imported twice.
create table imported_rows (
    -- Of the values that say which thing the row is about, and of all its values.
    identity bytea not null,
    content bytea not null,
    -- Counts equal rows of one file, such as a member's three equal coupons.
    copy bigint not null,
    at bigint not null,
    primary key (identity, content, copy)
);

create table journal (
    id {key},
    subject_table text not null,
    subject_id bigint not null,
    at bigint not null,
    actor_kind text not null,
    actor_id bigint,
    event text not null,
    from_state text,
    to_state text not null,
    amount bigint,
    reason text,
    -- Why, in the words of whoever did it.
    note text,
    trace_id text not null
);
create index journal_by_subject on journal (subject_table, subject_id, id);
-- The one change that the journal allows: a member's own words are erased with their account.
create index members_words on journal (actor_id) where actor_kind = 'member' and note is not null;

-- The servers that run on PostgreSQL. One that loses touch with it comes back as a new row.
create table nodes (
    id {key},
    name text not null,
    process text not null,
    version text not null,
    bucket text,
    ready boolean not null,
    leader boolean not null default false,
    -- By the database's clock.
    joined_at bigint not null,
    seen_at bigint not null
);
create unique index one_leader on nodes (leader) where leader;

-- The latest edits of what the nodes of a cluster keep in memory, numbered in the order of their commits.
create table changes (
    id {given_key},
    topic text not null,
    subject_id bigint not null
);

create table jobs (
    id {key},
    kind text not null,
    subject_id bigint not null,
    due_at bigint not null,
    trace_id text not null,
    failures bigint not null default 0,
    error text,
    dead boolean not null default false,
    lease bigint,
    -- The lease ends early if this node is gone.
    node_id bigint,
    -- Real time, unlike due_at.
    leased_until bigint not null default 0
);
create index jobs_by_due on jobs (kind, due_at) where not dead;
create index dead_jobs on jobs (kind) where dead;

create table paused_job_kinds (
    kind text primary key
);

create table idempotency (
    id {key},
    -- A digest of the caller and their key.
    scope bytea not null unique,
    -- A digest of that, the route and the body.
    request bytea not null,
    status bigint not null,
    -- Encrypted, because an answer can hold a secret that is shown only once.
    answer bytea not null,
    expires_at bigint not null
);

-- A recipient is a member's id, or 0 for the staff. Ids commit out of order, so each counts its own notices.
create table inboxes (
    recipient {given_key},
    last_position bigint not null
);

create table notices (
    recipient bigint not null,
    position bigint not null,
    at bigint not null,
    type text not null,
    data text not null,
    -- Which staff may read it.
    permission text,
    shop_id bigint,
    primary key (recipient, position)
) {clustered};

create table alerts (
    id {lasting_key},
    kind text not null,
    cause text not null,
    shop_id bigint references shops,
    place text,
    order_id bigint,
    device_id bigint,
    device_name text,
    last_heartbeat_at bigint,
    job_id bigint,
    note text,
    count bigint not null default 1,
    raised_at bigint not null,
    last_raised_at bigint not null,
    acknowledged_at bigint,
    resolved_at bigint
);
create unique index open_alerts on alerts (kind, cause, coalesce(order_id, 0)) where resolved_at is null;
create index open_alerts_by_age on alerts (id) where resolved_at is null;

create table service_accounts (
    id {key},
    name text not null,
    service text not null,
    shop_id bigint references shops,
    -- Everything but the secrets.
    setup text not null,
    -- Encrypted. Null once the key has been replaced.
    secrets bytea,
    version bigint not null default 1,
    retired boolean not null default false
);

create table wechat_users (
    app_id text not null,
    open_id text not null,
    union_id text,
    member_id bigint not null references members,
    primary key (app_id, open_id),
    unique (member_id, app_id)
);
create index wechat_users_by_union on wechat_users (union_id) where union_id is not null;

-- A message to a guest or to staff, or a webhook.
create table deliveries (
    id {lasting_key},
    audience text not null,
    topic text not null,
    account_id bigint,
    member_id bigint,
    order_id bigint,
    -- It is withdrawn if this alert is acknowledged or resolved before its time.
    alert_id bigint,
    content text not null,
    -- Names an occasion that is told of only once.
    once text unique,
    state text not null,
    attempts bigint not null default 0,
    error text,
    created_at bigint not null
);

-- only: sqlite
create trigger staff_actions_are_never_changed before update on staff_actions
begin select raise(abort, 'the log of staff actions is append-only'); end;
create trigger journal_is_never_changed before update of
    id, subject_table, subject_id, at, actor_kind, actor_id, event, from_state, to_state, amount, reason, trace_id on journal
begin select raise(abort, 'the journal is append-only'); end;
create trigger notes_are_only_erased before update of note on journal
when new.note is not null or old.actor_kind <> 'member'
begin select raise(abort, 'the journal is append-only'); end;
create trigger journal_is_never_cut before delete on journal
begin select raise(abort, 'the journal is append-only'); end;

-- only: postgres
create function refuse_change() returns trigger language plpgsql as $$
begin
    raise restrict_violation using message = 'the ' || tg_table_name || ' is append-only';
end $$;
create trigger journal_is_append_only before delete or update of
    id, subject_table, subject_id, at, actor_kind, actor_id, event, from_state, to_state, amount, reason, trace_id on journal
for each row execute function refuse_change();
create trigger notes_are_only_erased before update of note on journal
for each row when (new.note is not null or old.actor_kind <> 'member') execute function refuse_change();
create trigger staff_actions_are_never_changed before update on staff_actions
for each row execute function refuse_change();
