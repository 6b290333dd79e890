//! How a crate plugs in.

use std::any::Any;

use async_trait::async_trait;
use base::{Diagram, Label, MemberId, Result};
use db::Migration;

use crate::backups::FileFolder;
use crate::checks::Check;
use crate::cluster::{Change, Heard};
use crate::http::{Routes, Urgency};
use crate::imports::ImportKind;
use crate::jobs::JobKind;
use crate::personal_data::Dossier;
use crate::upkeep::Pruning;
use crate::{App, Tx};

/// A crate's contribution to the product, and the home of its in-memory state (see [`App::module`]).
#[async_trait]
pub trait Module: Any + Send + Sync {
    fn migrations(&self) -> &'static [Migration] {
        &[]
    }

    fn routes(&self) -> Routes;

    /// How the routes begin that an overloaded server refuses first, or last. The longest match counts.
    fn urgencies(&self) -> &'static [(&'static str, Urgency)] {
        &[]
    }

    fn jobs(&self) -> Vec<JobKind> {
        Vec::new()
    }

    fn checks(&self) -> Vec<Check> {
        Vec::new()
    }

    /// The rows that it has no use for after some time.
    fn prunings(&self) -> Vec<Pruning> {
        Vec::new()
    }

    fn file_folders(&self) -> &'static [FileFolder] {
        &[]
    }

    fn imports(&self) -> Vec<ImportKind> {
        Vec::new()
    }

    /// A kind of order, and a `select` that finds a row while guests have anything of that kind to order.
    fn offering(&self) -> Option<(Label, &'static str)> {
        None
    }

    /// Loads what it keeps in memory, before the first request or job.
    async fn start(&self, _app: &App) -> Result<()> {
        Ok(())
    }

    /// Reads again what it keeps in memory, after an edit on any node or a break in touch with the database.
    async fn refresh(&self, _app: &App, _change: &Change) -> Result<()> {
        Ok(())
    }

    /// Another node has announced something. Anything slow belongs in a task of its own.
    fn hear(&self, _app: &App, _heard: Heard<'_>) {}

    /// Adds what it holds about a member to their download.
    async fn disclose(&self, _dossier: &mut Dossier<'_>) -> Result<()> {
        Ok(())
    }

    /// Erases whatever tells who a member was, or refuses while they have business outstanding.
    async fn forget(&self, _tx: &mut Tx, _member: MemberId) -> Result<()> {
        Ok(())
    }

    /// False keeps a lone server's `/readyz` at 503, and has a cluster prefer another leader.
    fn is_ready(&self) -> bool {
        true
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        Vec::new()
    }
}
