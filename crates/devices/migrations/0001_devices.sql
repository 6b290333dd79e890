create table devices (
    id {lasting_key},
    shop_id bigint not null references shops,
    name text not null,
    driver text not null,
    -- Null where it is the id.
    topic text,
    setup text not null,
    -- Follows from the set-up.
    keypad text not null,
    -- MQTT sign-in needs only the hash. Checking an HTTP signature needs the secret, which is encrypted.
    secret_hash bytea,
    sealed_secret bytea,
    silent_minutes bigint not null,
    -- Memory has the current value; this copy is at most silent_minutes old.
    last_seen_at bigint,
    -- When its silence is next judged; null while it counts as offline.
    watch_at bigint,
    battery bigint,
    self_test text,
    tested_at bigint,
    test_query_id bigint,
    test_failures bigint not null default 0,
    test_due_at bigint,
    version bigint not null default 1,
    retired boolean not null default false
);
create index devices_by_shop on devices (shop_id, id);
create unique index one_device_per_topic on devices (topic) where topic is not null and not retired;

create table outputs (
    device_id bigint not null references devices,
    channel bigint not null check (channel >= 1),
    role text not null,
    -- What Zigbee2MQTT calls it.
    name text,
    wanted_on boolean not null default false,
    confirmed_on boolean,
    -- The command that is driving it to wanted_on, and how many have tried.
    command_id bigint,
    tries bigint not null default 0,
    -- Staff are testing it, and it is wanted on until then.
    trial_until bigint,
    is_open boolean,
    -- When it will count as left open.
    left_open_at bigint,
    senses_presence boolean not null default false,
    -- Self-tests in a row that it has not answered.
    test_failures bigint not null default 0,
    dead boolean not null default false,
    last_seq bigint,
    primary key (device_id, channel)
) {clustered};
create index dead_outputs on outputs (device_id) where dead;

create table output_spaces (
    device_id bigint not null,
    channel bigint not null,
    space_id bigint not null,
    primary key (device_id, channel, space_id),
    foreign key (device_id, channel) references outputs
) {clustered};
create index outputs_by_space on output_spaces (space_id);

create table commands (
    id {lasting_key},
    device_id bigint not null references devices,
    channel bigint not null,
    role text not null,
    action text not null,
    text text,
    order_id bigint references orders,
    -- Where one request opens several locks, the later commands name the first.
    first_id bigint,
    code_id bigint,
    -- A query whose answer is for no line.
    is_test boolean not null,
    state text not null,
    attempts bigint not null,
    refusals bigint not null default 0,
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

-- The files are in the object store.
create table message_archives (
    id {key},
    device_id bigint not null references devices,
    first_message_id bigint not null unique,
    first_at bigint not null,
    last_at bigint not null,
    messages bigint not null
);
create index archives_by_device on message_archives (device_id, id);

create table keypad_codes (
    id {lasting_key},
    order_id bigint not null references orders,
    device_id bigint not null references devices,
    channel bigint not null,
    role text not null,
    sealed_digits bytea not null,
    is_wanted boolean not null default true,
    valid_from bigint not null,
    valid_until bigint not null,
    is_computed boolean not null default false,
    held_from bigint,
    held_until bigint,
    command_id bigint,
    tries bigint not null default 0,
    -- When it is next sent; null while the lock is as it should be.
    due_at bigint
);
create index codes_by_order on keypad_codes (order_id);
create index codes_by_device on keypad_codes (device_id, id);

-- An hour has 120 slots of 30 seconds. Either column is empty if the channel reported nothing of its kind.
create table readings (
    device_id bigint not null references devices,
    channel bigint not null,
    -- Hours since 1970.
    hour bigint not null,
    -- Two bytes a slot, low byte first; 0xFFFF for no reading.
    watts bytea not null,
    -- A byte a slot: 0 no reading, 1 empty, 2 present, 3 emptied within the slot, 4 the sensor went out of sight.
    presence bytea not null,
    primary key (device_id, channel, hour)
);
