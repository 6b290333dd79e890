//! What an owner can see of the nodes.

use base::{Moment, Result};
use db::params;
use serde::Serialize;
use utoipa::ToSchema;

use super::NodeId;
use crate::http::{Json, Page};
use crate::staff::{Staff, can};
use crate::{Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_nodes))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct Node from "nodes" {
        /// A node gets a new one whenever it has been out of touch.
        id: NodeId,
        name: String,
        version: String,
        /// False while it has no connection to the MQTT broker, or is stopping.
        ready: bool,
        /// Whether it is the one that speaks to devices.
        leader: bool,
        joined_at: Moment,
    }
}

/// Lists the nodes of a cluster by name. A server that is alone has none.
#[utoipa::path(get, path = "/admin/nodes", tag = "jobs", responses((status = 200, body = Page<Node>)))]
async fn list_nodes(staff: Staff<can::Administer>) -> Result<Json<Page<Node>>> {
    let is_shared = staff.app.config.is_shared;
    Ok(Json(Page::whole(staff.app.db.read().await?.all("where $1 order by name, id", params![is_shared]).await?)))
}
