//! Something drives every command to its end, and no guest is left at a door unnoticed.

use platform::checks::{Check, Promise};

use crate::{CommandId, codes, power, self_tests, unlocks};

pub fn all() -> Vec<Check> {
    vec![
        Check::has_job::<unlocks::RetryUnlock>(
            "nothing retries an unlock in flight",
            "select id from commands where action = 'open' and state in ('pending', 'sent')",
        ),
        Check::has_job::<power::RetrySwitch>(
            "nothing drives an output to its wanted state",
            "select command_id from outputs where command_id is not null",
        ),
        Check::has_job::<codes::DriveCode>(
            "nothing sends or withdraws a keypad code",
            "select id from keypad_codes where due_at is not null",
        ),
        Check::has_job::<self_tests::RunSelfTest>(
            "nothing carries a self-test on",
            "select id from devices where test_due_at is not null",
        ),
        Check::has_job::<power::LightsOut>(
            "nothing ends the test of a relay",
            "select device_id from outputs where trial_until is not null",
        ),
        Check::new::<CommandId>(
            Promise::PaidGuestsGetIn,
            "an unlock failed, the door did not open afterwards, and staff were not alerted",
            "select id from commands as failed
            where action = 'open' and state in ('failed', 'unknown') and order_id is not null
            and not exists (select 1 from commands where order_id = failed.order_id and id > failed.id
                and (device_id, channel, state) = (failed.device_id, failed.channel, 'confirmed'))
            and order_id not in (select order_id from alerts where kind = 'unlock_failed' and order_id is not null)",
        ),
        Check::journalled::<CommandId>(),
    ]
}
