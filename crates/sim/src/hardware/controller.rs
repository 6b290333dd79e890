//! A controller of locks, relays and speakers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Action, Command, Happening, Hardware, VirtualDevice};

const DOOR_PULSE: Duration = Duration::from_secs(4);

#[derive(Clone, Default)]
pub struct Channel {
    /// A relay that is on, or a door that is open.
    pub is_on: bool,
    pub last_said: Option<String>,
    /// The `seq` at which its door opened, while it is open.
    opening: Option<i64>,
}

#[derive(Default)]
pub struct Controller(HashMap<u16, Channel>);

impl VirtualDevice<Controller> {
    pub fn channel(&self, number: u16) -> Channel {
        self.change(number, |channel| channel.clone())
    }

    /// Ends every pulse, as any jump of the clock would.
    pub fn shut_doors(&self) {
        let numbers = Vec::from_iter(self.state.lock().hardware.0.keys().copied());
        numbers.into_iter().for_each(|number| self.shut_door(number, |_| true));
    }

    fn shut_door(&self, number: u16, is_due: impl FnOnce(&mut i64) -> bool) {
        if self.change(number, |channel| channel.opening.take_if(is_due).inspect(|_| channel.is_on = false).is_some()) {
            self.report(Happening::DoorClosed { channel: number, command_id: None, sensed: <_>::default() });
        }
    }

    fn change<T>(&self, number: u16, change: impl FnOnce(&mut Channel) -> T) -> T {
        change(self.state.lock().hardware.0.entry(number).or_default())
    }
}

impl Hardware for Controller {
    fn execute(device: &Arc<VirtualDevice<Self>>, Command { id, channel: number, action, .. }: Command) {
        match action {
            Action::PowerOn => device.change(number, |channel| channel.is_on = true),
            Action::PowerOff => device.change(number, |channel| channel.is_on = false),
            Action::Speak { text } => device.change(number, |channel| channel.last_said = Some(text)),
            Action::Query => {}
            Action::Open => {
                let seq = device.report(Happening::DoorOpened { channel: number, command_id: Some(id) });
                device.change(number, |channel| (channel.is_on, channel.opening) = (true, Some(seq)));
                let device = device.clone();
                tokio::spawn(async move {
                    tokio::time::sleep(DOOR_PULSE).await;
                    // Opening again restarts the pulse.
                    device.shut_door(number, |opening| *opening == seq);
                });
            }
        }
    }

    /// The relays fall open.
    fn lose_power(&mut self) {
        self.0.clear();
    }
}
