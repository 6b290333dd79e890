//! A book cabinet, and what a person who stands at it can do.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Action, Command, Happening, Hardware, Sensed, VirtualDevice};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sensing {
    Tag,
    Presence,
    Door,
}

#[derive(Clone, Deserialize)]
pub struct Book {
    pub tag: Option<String>,
    pub title: String,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub is_open: bool,
    pub book: Option<Book>,
    /// The unlock that opened it, unless a key did.
    unlock: Option<String>,
}

pub struct Cabinet {
    sensing: Sensing,
    cells: Vec<Cell>,
}

impl Cabinet {
    /// `books` has what each cell holds, cell 1 first.
    pub fn new(sensing: Sensing, books: impl IntoIterator<Item = Option<Book>>) -> Self {
        Self { sensing, cells: books.into_iter().map(|book| Cell { book, ..Cell::default() }).collect() }
    }

    fn cell(&mut self, number: u16) -> Result<&mut Cell> {
        self.cells.get_mut(usize::from(number).wrapping_sub(1)).context("there is no such cell")
    }

    fn open_cell(&mut self, number: u16) -> Result<&mut Cell> {
        Some(self.cell(number)?).filter(|cell| cell.is_open).context("the door is shut")
    }
}

impl Hardware for Cabinet {
    fn execute(device: &Arc<VirtualDevice<Self>>, command: Command) {
        if matches!(command.action, Action::Open) {
            device.open(command.channel, Some(command.id)).unwrap_or_default();
        }
    }

    fn sense(&mut self, channel: u16) -> Sensed {
        let (sensing, Ok(cell)) = (self.sensing, self.cell(channel)) else { return Sensed::default() };
        Sensed {
            open: Some(cell.is_open),
            occupied: (sensing != Sensing::Door).then_some(cell.book.is_some()),
            tag: cell.book.as_ref().and_then(|book| book.tag.clone()).filter(|_| sensing == Sensing::Tag),
        }
    }
}

impl VirtualDevice<Cabinet> {
    /// Cell 1 first.
    pub fn cells(&self) -> Vec<Cell> {
        self.state.lock().hardware.cells.clone()
    }

    fn open(&self, number: u16, unlock: Option<String>) -> Result<()> {
        let was_open = {
            let mut state = self.state.lock();
            let cell = state.hardware.cell(number)?;
            cell.unlock.clone_from(&unlock);
            std::mem::replace(&mut cell.is_open, true)
        };
        if !was_open {
            self.report(Happening::DoorOpened { channel: number, command_id: unlock });
        }
        Ok(())
    }

    pub fn open_with_key(&self, number: u16) -> Result<()> {
        self.open(number, None)
    }

    pub async fn wait_for_unlock(&self, number: u16) -> Result<()> {
        let has_opened = self.until(|state| state.hardware.open_cell(number).is_ok()).await;
        has_opened.then_some(()).with_context(|| format!("cell {number} did not open"))
    }

    pub fn take(&self, number: u16) -> Result<Book> {
        self.state.lock().hardware.open_cell(number)?.book.take().context("the cell is empty")
    }

    pub fn put(&self, number: u16, book: Book) -> Result<()> {
        let mut state = self.state.lock();
        let cell = state.hardware.open_cell(number)?;
        ensure!(cell.book.is_none(), "the cell holds a book");
        cell.book = Some(book);
        Ok(())
    }

    /// Returns the `seq` of its report.
    pub fn close(&self, number: u16) -> Result<i64> {
        let (command_id, sensed) = {
            let mut state = self.state.lock();
            let cell = state.hardware.open_cell(number)?;
            cell.is_open = false;
            (cell.unlock.take(), Sensed { open: None, ..state.hardware.sense(number) })
        };
        Ok(self.report(Happening::DoorClosed { channel: number, command_id, sensed }))
    }

    /// Also waits until the server has committed the report.
    pub async fn close_and_wait(&self, number: u16) -> Result<()> {
        let seq = self.close(number)?;
        self.until(|state| !state.unacknowledged.contains_key(&seq))
            .await
            .then_some(())
            .context("a report got no receipt")
    }

    pub fn type_code(&self, code: String) {
        self.report(Happening::CodeEntered { code });
    }
}
