//! What must hold of bookings and claims.

use base::{DeviceId, OrderId, SpaceId};
use platform::checks::Check;
use platform::checks::Promise::{AcknowledgedSurvives, MoneyAccountedFor, NothingSoldTwice, PaidGuestsGetIn};

use crate::blocks::RenewBlock;
use crate::cleaning::{LapseTask, TaskId};
use crate::power::EndPowerHold;
use crate::video::WatchCamera;
use crate::visit::WakeBooking;

const BOOKINGS: &str = "select order_id from bookings join orders on orders.id = order_id";
const LIVE: &str = "state in ('pending_review', 'pending_payment', 'paid', 'in_progress', 'paused', 'overtime')";

pub fn all() -> Vec<Check> {
    vec![
        Check::new::<SpaceId>(
            NothingSoldTwice,
            "claims on a space overlap",
            "select distinct space_id from (
                 select space_id, starts_at, lag(ends_at) over (partition by space_id order by starts_at) as previous_end
                 from claims) as neighbours
             where previous_end > starts_at",
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "a booking does not hold its time",
            format!(
                "{BOOKINGS} where {LIVE} and not exists (
                     select 1 from claims where claims.space_id = bookings.space_id and claims.starts_at = claimed_from
                     and claims.order_id = orders.id and not is_hold
                    and (claims.starts_at <= bookings.starts_at or state not in ('pending_review', 'pending_payment', 'paid')) and claims.ends_at >= bookings.ends_at + cleaning_minutes * 60000)"
            ),
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "a booking that fell through still holds time",
            "select order_id from claims join bookings using (order_id) join orders on orders.id = order_id
             where state in ('expired', 'cancelled', 'refunding', 'refunded') and finished_at is null",
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "time is held for a change that is not pending",
            "select order_id from claims join bookings using (order_id) where is_hold and pending_change is null",
        ),
        Check::new::<OrderId>(
            MoneyAccountedFor,
            "a change is pending without being asked for, or the reverse",
            format!("{BOOKINGS} where (pending_change is not null) <> (standing = 'open' and due > 0)"),
        ),
        Check::has_job::<RenewBlock>(
            "nothing renews a weekly block",
            &format!("select id from blocks where over_at = {}", base::Moment::LATEST.millis()),
        ),
        Check::has_job::<EndPowerHold>("nothing ends a hold on the power", "select space_id from space_power where mode <> 'auto'"),
        Check::has_job::<LapseTask>(
            "a cleaner's access has no end",
            "select id from cleaning_tasks where state in ('claimed', 'working')",
        ),
        Check::has_job::<WatchCamera>("nothing watches a camera", "select id from cameras where not retired"),
        Check::journalled::<TaskId>(),
        Check::new::<OrderId>(
            AcknowledgedSurvives,
            "an order has lost its booking",
            "select id from orders where kind = 'booking' except select order_id from bookings",
        ),
        Check::has_job::<WakeBooking>("a booking has no timer", &format!("{BOOKINGS} where {LIVE}")),
        Check::new::<OrderId>(
            PaidGuestsGetIn,
            "a booking was paid for and did not move on",
            format!("{BOOKINGS} where state in ('pending_review', 'pending_payment', 'expired') and paid > refunded + refunding"),
        ),
        Check::new::<OrderId>(
            PaidGuestsGetIn,
            "power does not follow the visit",
            format!(
                "{BOOKINGS} where ((entered_at is not null or code_shown_at is not null) and state in ('in_progress', 'overtime'))
                 <> (coalesce(in_use_until, 0) = {})",
                base::Moment::LATEST.millis()
            ),
        ),
        Check::new::<DeviceId>(
            PaidGuestsGetIn,
            "a power relay is not wanted on exactly while it is needed",
            "select device_id from outputs join devices on devices.id = device_id
             where role = 'power' and not retired and trial_until is null and wanted_on <> exists (
                select 1 from output_spaces left join space_power using (space_id)
                where (output_spaces.device_id, output_spaces.channel) = (outputs.device_id, outputs.channel)
                and coalesce(mode, 'auto') <> 'off' and (
                    coalesce(mode, 'auto') = 'on'
                    or exists (select 1 from cleaning_tasks
                        where cleaning_tasks.space_id = output_spaces.space_id and state = 'working')
                    or exists (select 1 from bookings join orders on orders.id = order_id
                        where bookings.space_id = output_spaces.space_id and in_use_until is not null
                        and state in ('in_progress', 'overtime'))))",
        ),
    ]
}
