//! How many sockets may be open, so that nobody can use up the connections that doors need.

use std::collections::HashMap;
use std::sync::Arc;

use base::{Result, refusals};
use parking_lot::Mutex;

use crate::auth::Holder;

const MOST_FOR_A_HOLDER: usize = 32;
const MOST_IN_ALL: usize = 50_000;

refusals! {
    enum SeatRefusal {
        TooMany = (429, "too_many_sockets",
            "Too many pages are open under this account. Please close some.", "这个账号打开的页面太多，请关闭一些。"),
        Full = (503, "busy", "We are busy right now. Please try again in a moment.", "系统繁忙，请稍后再试。"),
    }
}

/// Of this process.
#[derive(Default)]
pub struct Seats(Arc<Mutex<Taken>>);

#[derive(Default)]
struct Taken {
    by_holder: HashMap<Holder, usize>,
    in_all: usize,
}

/// Free again when it is dropped.
pub struct Seat(Arc<Mutex<Taken>>, Holder);

impl Seats {
    pub fn take(&self, holder: Holder) -> Result<Seat> {
        let Taken { by_holder, in_all } = &mut *self.0.lock();
        if *in_all == MOST_IN_ALL {
            return Err(SeatRefusal::Full.into());
        }
        let own = by_holder.entry(holder).or_default();
        if *own == MOST_FOR_A_HOLDER {
            return Err(SeatRefusal::TooMany.into());
        }
        (*own, *in_all) = (*own + 1, *in_all + 1);
        metrics::gauge!("wuren_websockets").increment(1);
        Ok(Seat(self.0.clone(), holder))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let Taken { by_holder, in_all } = &mut *self.0.lock();
        *in_all -= 1;
        if let Some(own @ 2..) = by_holder.remove(&self.1) {
            by_holder.insert(self.1, own - 1);
        }
        metrics::gauge!("wuren_websockets").decrement(1);
    }
}

#[cfg(test)]
mod tests {
    use base::{Id, MemberId};

    use super::*;

    #[test]
    fn a_full_node_takes_a_socket_again_once_one_has_closed() {
        let seats = Seats::default();
        let take = |key| seats.take(Holder::Member(MemberId::from_key(key as i64)));
        let mut taken = Vec::from_iter((0..MOST_IN_ALL).map(|key| take(key).unwrap()));
        assert_eq!(take(MOST_IN_ALL).err().unwrap().refusal().status, 503);
        taken.pop();
        assert!(take(MOST_IN_ALL).is_ok());
        drop(taken);
        assert!(seats.0.lock().by_holder.is_empty());
    }
}
