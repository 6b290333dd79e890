//! Figures for owners: how the shops are doing, and what another rate plan would have earned.

mod dashboard;
mod occupancy;
mod replay;
mod visits;

use platform::Routes;

pub fn routes() -> Routes {
    dashboard::routes().merge(replay::routes())
}
