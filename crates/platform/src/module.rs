//! How a crate plugs in.

use std::any::Any;

use async_trait::async_trait;
use base::{Diagram, Label, MemberId, Result};
use db::Migration;
use utoipa_axum::router::OpenApiRouter;

use crate::checks::Check;
use crate::imports::ImportKind;
use crate::jobs::JobKind;
use crate::personal_data::Dossier;
use crate::{App, Tx};

/// Routes under `/api/v1`, with their OpenAPI description.
pub type Routes = OpenApiRouter<App>;

/// A crate's contribution to the product, and the home of its in-memory state (see [`App::module`]).
#[async_trait]
pub trait Module: Any + Send + Sync {
    fn migrations(&self) -> &'static [Migration] {
        &[]
    }

    fn routes(&self) -> Routes;

    fn jobs(&self) -> Vec<JobKind> {
        Vec::new()
    }

    fn checks(&self) -> Vec<Check> {
        Vec::new()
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

    /// Adds what it holds about a member to their download.
    async fn disclose(&self, _dossier: &mut Dossier<'_>) -> Result<()> {
        Ok(())
    }

    /// Erases whatever tells who a member was, or refuses while they have business outstanding.
    async fn forget(&self, _tx: &mut Tx, _member: MemberId) -> Result<()> {
        Ok(())
    }

    /// False keeps `/readyz` at 503.
    fn is_ready(&self) -> bool {
        true
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        Vec::new()
    }
}
