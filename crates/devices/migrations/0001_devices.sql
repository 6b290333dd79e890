create table devices (
    id {key},
    shop_id bigint not null references shops,
    name text not null,
    driver text not null,
    -- MQTT sign-in needs only the hash. Checking an HTTP signature needs the secret, which is encrypted.
    secret_hash bytea,
    sealed_secret bytea,
    silent_minutes bigint not null,
    -- Memory has the current value; this copy is at most silent_minutes old.
    last_seen_at bigint,
    -- When its silence is next judged; null while it counts as offline.
    watch_at bigint,
    version bigint not null default 1,
    retired boolean not null default false
);
create index devices_by_shop on devices (shop_id, id);

create table outputs (
    device_id bigint not null references devices,
    channel bigint not null check (channel >= 1),
    role text not null,
    wanted_on boolean not null default false,
    confirmed_on boolean,
    -- The command that is driving it to wanted_on, and how many have tried.
    command_id bigint,
    tries bigint not null default 0,
    is_open boolean,
    last_seq bigint,
    primary key (device_id, channel)
);

create table output_spaces (
    device_id bigint not null,
    channel bigint not null,
    space_id bigint not null,
    primary key (device_id, channel, space_id),
    foreign key (device_id, channel) references outputs
);
create index outputs_by_space on output_spaces (space_id);

create table commands (
    id {key},
    device_id bigint not null references devices,
    channel bigint not null,
    role text not null,
    action text not null,
    text text,
    order_id bigint references orders,
    -- Where one request opens several locks, the later commands name the first.
    first_id bigint,
    state text not null,
    attempts bigint not null,
    asked_at bigint not null,
    expires_at bigint not null,
    error text
);
create index commands_by_device on commands (device_id, id);
create index commands_by_request on commands (first_id) where first_id is not null;
create index commands_by_order on commands (order_id) where order_id is not null;

create table device_messages (
    id {key},
    device_id bigint not null references devices,
    received_at bigint not null,
    topic text not null,
    kind text not null,
    event_id text,
    channel bigint,
    payload text not null,
    -- Why it has not been applied.
    error text
);
create index messages_by_device on device_messages (device_id, id);
create index messages_by_channel on device_messages (device_id, channel, received_at) where channel is not null;
create unique index one_message_per_event on device_messages (device_id, event_id) where event_id is not null;
