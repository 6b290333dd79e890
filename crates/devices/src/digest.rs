//! Sorting reports, in memory, into readings and the few facts that need a commit.

use base::{Duration, FreeText, Moment, minutes};

use crate::codes::CodeId;
use crate::commands::{Action, DOOR_SWING};
use crate::links::{Awaited, Link, Novelty};
use crate::outputs::Role;
use crate::readings::{LASTS, Measure, Sample};
use crate::reports::{Ack, Event, Happening, Report, Sense};
use crate::signals::{self, CLOCK_LAG, DoorEvent, Sensed};

/// A relay that keeps switching itself off may be protecting an overloaded circuit.
const MOST_TRIPS: u8 = 3;
const TRIPS_WITHIN: Duration = minutes(10);

pub(crate) enum Fact {
    Ack(Ack),
    /// `is_named` even if the command that it names is no command's id.
    DoorOpened {
        event: DoorEvent,
        is_named: bool,
    },
    DoorClosed(DoorEvent, Sensed),
    CodeUsed {
        id: CodeId,
        at: Moment,
    },
    CodeEntered {
        code: FreeText,
        at: Moment,
    },
    ServiceCalled {
        channel: u16,
    },
    /// A relay is in a state that no command has just asked for.
    Relay {
        channel: u16,
        is_on: bool,
        keeps_tripping: bool,
    },
    /// A door's relay is on long after any pulse would have ended.
    LockHeld {
        channel: u16,
    },
    PresenceChanged {
        channel: u16,
    },
    Battery(u8),
    /// A channel that is a device of its own has gone, or is back.
    Available(bool),
}

impl Fact {
    /// How the log files the message that brought it, if it is logged at all.
    pub fn heading(&self) -> Option<(&'static str, Option<u16>)> {
        Some(match *self {
            Self::Ack(_) => ("ack", None),
            Self::DoorOpened { event, .. } => ("door_opened", Some(event.channel)),
            Self::DoorClosed(event, _) => ("door_closed", Some(event.channel)),
            Self::CodeUsed { .. } => ("code_used", None),
            Self::CodeEntered { .. } => ("code_entered", None),
            Self::ServiceCalled { channel } => ("service_called", Some(channel)),
            Self::Relay { channel, .. } | Self::LockHeld { channel } => ("relay", Some(channel)),
            Self::PresenceChanged { .. } | Self::Battery(_) | Self::Available(_) => return None,
        })
    }

    /// What a report that was `received` earlier says by itself. The state of a relay or a meter is out of date.
    pub fn in_old(report: Report, received: Moment) -> Vec<Self> {
        match report {
            Report::Ack(ack) => vec![Self::Ack(ack)],
            Report::Event(event) => Self::in_event(event),
            Report::Sensed { channel, at, sense } => {
                let at = at.and_then(|at| signals::plausible(at, received)).unwrap_or(received);
                match sense {
                    Sense::Open(is_open) => vec![Self::door(channel, is_open, first_seq(at), at)],
                    Sense::CodeUsed(id) => vec![Self::CodeUsed { id, at }],
                    _ => Vec::new(),
                }
            }
            Report::Refusal(_) | Report::Online(_) => Vec::new(),
        }
    }

    fn in_event(Event { seq, at, command_id, happening, .. }: Event) -> Vec<Self> {
        let door =
            |channel| DoorEvent { channel, seq, at, unlock_id: command_id.as_ref().and_then(|id| id.parse().ok()) };
        match happening {
            Happening::DoorOpened { channel, code_id } => {
                let used = code_id.and_then(|id| id.parse().ok()).map(|id| Self::CodeUsed { id, at });
                // The order is locked before the door's row.
                used.into_iter()
                    .chain([Self::DoorOpened { event: door(channel), is_named: command_id.is_some() }])
                    .collect()
            }
            Happening::DoorClosed { channel, occupied, tag } => {
                vec![Self::DoorClosed(door(channel), Sensed::new(occupied, tag.as_deref()))]
            }
            Happening::CodeEntered { code } => vec![Self::CodeEntered { code, at }],
            Happening::ServiceCalled { channel } => vec![Self::ServiceCalled { channel }],
            Happening::Heartbeat { .. } | Happening::Power { .. } | Happening::Presence { .. } => Vec::new(),
        }
    }

    fn door(channel: u16, is_open: bool, seq: i64, at: Moment) -> Self {
        let event = DoorEvent { channel, seq, at, unlock_id: None };
        if is_open {
            Self::DoorOpened { event, is_named: false }
        } else {
            Self::DoorClosed(event, Sensed::new(None, None))
        }
    }
}

/// Leaves room to number the events of one millisecond.
fn first_seq(at: Moment) -> i64 {
    at.millis() * 1000
}

/// When a channel sensed something, and how that ranks among its reports.
#[derive(Clone, Copy)]
struct When {
    at: Moment,
    order: Option<i64>,
    now: Moment,
}

impl Link {
    pub(crate) fn digest(&mut self, reports: Vec<Report>, now: Moment) -> Vec<Fact> {
        let mut facts = Vec::new();
        self.shared.is_outdated = true;
        for report in reports {
            match report {
                Report::Ack(ack) => {
                    let relay = self.acknowledged(&ack, now).zip(ack.on);
                    facts.push(Fact::Ack(ack));
                    if let Some((channel, is_on)) = relay {
                        self.sense(channel, Sense::Relay(is_on), When { at: now, order: None, now }, &mut facts);
                    }
                }
                Report::Event(event) => {
                    self.read_event(&event, now, &mut facts);
                    facts.extend(Fact::in_event(event));
                }
                Report::Sensed { channel, at, sense } => {
                    // A sandbox's clock is no measure of a real device's.
                    let at = at.filter(|&at| signals::plausible(at, now.max(Moment::real())).is_some());
                    let when = When { at: at.map_or(now, |at| at.min(now)), order: at.map(Moment::millis), now };
                    self.sense(channel, sense, when, &mut facts);
                }
                Report::Refusal(error) => {
                    self.awaited.retain(|awaited| now < awaited.expires_at || awaited.action == Action::Open);
                    if let [only] = Vec::from_iter(self.awaited.iter().filter(|awaited| now < awaited.expires_at))[..] {
                        let ack = Ack::refused(only.id, error);
                        self.acknowledged(&ack, now);
                        facts.push(Fact::Ack(ack));
                    }
                }
                Report::Online(_) => {}
            }
        }
        facts
    }

    /// These facts could not be stored, so the same report has to count as news when it comes again.
    pub(crate) fn forget(&mut self, facts: &[Fact]) {
        for fact in facts {
            match *fact {
                Fact::DoorOpened { event, .. } => self.forget_door(event.channel, true),
                Fact::DoorClosed(event, _) => self.forget_door(event.channel, false),
                Fact::Relay { channel, .. } => self.channel(channel).on.value = None,
                Fact::PresenceChanged { channel } => self.channel(channel).present.value = None,
                Fact::Battery(_) => self.battery = None,
                _ => {}
            }
        }
    }

    /// It goes back to its other state, since a cell that is merely found shut has not been closed.
    fn forget_door(&mut self, number: u16, is_open: bool) {
        if self.known(number).open.value == Some(is_open) {
            self.channel(number).open.value = Some(!is_open);
        }
    }

    /// Returns the command's channel, if the command was awaited.
    fn acknowledged(&mut self, ack: &Ack, now: Moment) -> Option<u16> {
        let index = self.awaited.iter().position(|awaited| Some(awaited.id) == ack.command_id())?;
        let Awaited { channel, action, .. } = self.awaited[index];
        // An earlier try of an unlock may yet turn out to have worked.
        if ack.ok || action != Action::Open {
            self.awaited.remove(index);
        }
        if ack.ok && action.switches() {
            self.channel(channel).on.take(action == Action::PowerOn, None, now);
        }
        Some(channel)
    }

    fn read_event(&mut self, event: &Event, now: Moment, facts: &mut Vec<Fact>) {
        let at = signals::plausible(event.at + self.clock_lag.unwrap_or_default(), now).unwrap_or(now);
        let when = When { at, order: Some(event.seq), now };
        match event.happening {
            Happening::Heartbeat { battery } => {
                self.clock_lag = Some(now - event.at);
                facts.extend(battery.and_then(|percent| self.battery_is(percent)));
            }
            Happening::Power { channel, watts } => drop(self.remember(channel, Sense::Watts(watts), when, facts)),
            Happening::Presence { channel, present } => {
                self.remember(channel, Sense::Presence { present, is_cached: false }, when, facts);
            }
            _ => {}
        }
    }

    fn sense(&mut self, channel: u16, sense: Sense, when: When, facts: &mut Vec<Fact>) {
        let is_switching = self.awaited.iter().any(|awaited| awaited.channel == channel && awaited.action.switches());
        let novelty = self.remember(channel, sense, when, facts);
        if novelty == Novelty::Old {
            return;
        }
        let is_answered = |awaited: &mut Awaited| {
            let is_met = match (awaited.action, sense) {
                (_, Sense::Available(_)) => false,
                (Action::Query, _) => true,
                // TTLock reports an unlock long after, so its time must fit.
                (Action::Open, Sense::Relay(is_on)) => is_on && when.at >= awaited.sent_at - CLOCK_LAG,
                (Action::Open, Sense::Bolt { is_unlocked }) => is_unlocked && novelty == Novelty::Changed,
                (Action::PowerOn, Sense::Relay(is_on)) => is_on,
                (Action::PowerOff, Sense::Relay(is_on)) => !is_on,
                _ => false,
            };
            is_met && awaited.channel == channel && when.now <= awaited.expires_at + DOOR_SWING
        };
        facts.extend(self.awaited.extract_if(.., is_answered).map(|awaited| Fact::Ack(Ack::done(awaited.id))));

        if matches!(sense, Sense::Relay(true)) && self.holds_lock(channel, novelty, when.now) {
            facts.push(Fact::LockHeld { channel });
        }

        let is_switched = self.wiring.role(channel).is_some_and(Role::is_switched);
        if let Sense::Relay(is_on) = sense
            && is_switched
            && !is_switching
            && novelty != Novelty::Same
        {
            let keeps_tripping =
                !is_on && novelty == Novelty::Changed && self.count_trip(channel, when.now) > MOST_TRIPS;
            facts.push(Fact::Relay { channel, is_on, keeps_tripping });
        }
    }

    /// A press of a relay's button can latch it, which would leave a door unlocked and burn its coil.
    fn holds_lock(&mut self, channel: u16, novelty: Novelty, now: Moment) -> bool {
        let abilities = self.wiring.driver.abilities();
        let is_pulsed = abilities.roles.contains(&Role::Power) && !abilities.speaks_wuren;
        if !is_pulsed || !self.wiring.role(channel).is_some_and(Role::is_lock) {
            return false;
        }
        let longest = Duration::from_millis(self.wiring.setup.pulse_ms().into()) + CLOCK_LAG;
        let pulsed_at = &mut self.channel(channel).pulsed_at;
        let is_held = novelty == Novelty::Same && pulsed_at.is_some_and(|at| now > at + longest);
        if is_held || novelty != Novelty::Same {
            *pulsed_at = Some(now);
        }
        is_held
    }

    fn count_trip(&mut self, channel: u16, now: Moment) -> u8 {
        let trips = &mut self.channel(channel).trips;
        let (first, count) = trips.filter(|&(first, _)| now < first + TRIPS_WITHIN).unwrap_or((now, 0));
        trips.insert((first, count.saturating_add(1))).1
    }

    fn remember(&mut self, number: u16, sense: Sense, When { at, order, now }: When, facts: &mut Vec<Fact>) -> Novelty {
        let Some(role) = self.wiring.role(number).filter(|_| number > 0) else { return Novelty::Old };
        let is_cell = number <= self.wiring.claimed;
        let channel = self.channel(number);
        match sense {
            Sense::Relay(is_on) | Sense::Bolt { is_unlocked: is_on } => channel.on.take(is_on, order, now),
            // A board's input beside a power relay is wired to nothing.
            Sense::Open(_) if role.is_switched() => Novelty::Same,
            Sense::Open(is_open) => {
                let novelty = channel.open.take(is_open, order, now);
                // A cell that is found shut has not just been closed.
                if novelty == Novelty::Changed || novelty == Novelty::First && (is_open || !is_cell) {
                    facts.push(Fact::door(number, is_open, self.next_seq(at), at));
                }
                novelty
            }
            Sense::Watts(watts) => {
                let novelty = channel.watts.take(watts, order, now);
                if novelty != Novelty::Old {
                    Sample::new(number, now, Measure::Watts(watts.round() as u16)).keep(&mut self.samples);
                }
                novelty
            }
            Sense::Presence { present, is_cached } => {
                if is_cached && channel.present.value == Some(present) {
                    return Novelty::Same;
                }
                let was = channel.present.since(at - LASTS);
                let novelty = channel.present.take(present, order, at);
                if novelty != Novelty::Old {
                    Sample::new(number, at, Measure::Presence(Some(present))).keep(&mut self.samples);
                    facts.extend((was != Some(present)).then_some(Fact::PresenceChanged { channel: number }));
                }
                novelty
            }
            Sense::Battery(percent) => {
                let novelty = channel.battery.take(percent, order, now);
                let lowest = self.channels.iter().filter_map(|channel| channel.battery.value).min();
                facts.extend(lowest.and_then(|percent| self.battery_is(percent)));
                novelty
            }
            Sense::Available(is_there) => {
                if !is_there {
                    self.lose_sight(Some(number), now);
                }
                facts.push(Fact::Available(is_there));
                Novelty::Same
            }
            Sense::CodeUsed(id) => {
                facts.push(Fact::CodeUsed { id, at });
                Novelty::Same
            }
        }
    }

    /// A level wavers, so only a step of five is worth a commit.
    fn battery_is(&mut self, percent: u8) -> Option<Fact> {
        let percent = percent.min(100);
        (self.battery.replace(percent).map(|before| before / 5) != Some(percent / 5)).then_some(Fact::Battery(percent))
    }

    fn next_seq(&mut self, at: Moment) -> i64 {
        match self.latest_event {
            Some((latest, _)) if at < latest => first_seq(at),
            latest => self.latest_event.insert((at, first_seq(at).max(latest.map_or(0, |(_, seq)| seq + 1)))).1,
        }
    }
}
