//! The one source of business time.

use parking_lot::RwLock;

use crate::{Duration, Moment};

#[derive(Clone, Copy)]
enum Pace {
    Running { ahead: Duration },
    Still(Moment),
}

impl Pace {
    fn now(self) -> Moment {
        match self {
            Self::Running { ahead } => Moment::real() + ahead,
            Self::Still(moment) => moment,
        }
    }
}

/// Real time on a real server. A sandbox can stop it and move it forward.
pub struct Clock(RwLock<Pace>);

impl Clock {
    pub fn running(ahead: Duration) -> Self {
        Self(RwLock::new(Pace::Running { ahead }))
    }

    pub fn still(at: Moment) -> Self {
        Self(RwLock::new(Pace::Still(at)))
    }

    pub fn now(&self) -> Moment {
        self.0.read().now()
    }

    pub fn is_running(&self) -> bool {
        matches!(*self.0.read(), Pace::Running { .. })
    }

    /// Does nothing if `to` has passed.
    pub fn jump(&self, to: Moment) {
        let mut pace = self.0.write();
        let by = (to - pace.now()).max(Duration::ZERO);
        *pace = match *pace {
            Pace::Running { ahead } => Pace::Running { ahead: ahead + by },
            Pace::Still(moment) => Pace::Still(moment + by),
        };
    }

    /// Lets a still clock run on from where it stands.
    pub fn resume(&self) {
        let mut pace = self.0.write();
        *pace = Pace::Running { ahead: pace.now() - Moment::real() };
    }
}
