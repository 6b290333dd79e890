//! What owners offer beside time itself: coupons and hour cards, and the routes that every kind of offer has.

pub mod cards;
pub mod coupons;
mod discounts;
mod limits;
mod perks;

use base::{Money, Result, ensure_valid};
pub(crate) use cards::CardOrders;
pub(crate) use discounts::exchange;
pub use discounts::{Billed, BilledPackage, DiscountOption, Discounts};
pub use limits::{Limits, Purpose};
pub use perks::{Perk, PerkId};
use platform::Routes;

pub(crate) fn routes() -> Routes {
    cards::routes().merge(coupons::routes())
}

pub(crate) fn ensure_positive(amount: Money, field: &str) -> Result<()> {
    ensure_valid(amount.is_positive(), field, "Enter more than nothing.", "金额必须大于 0。")
}

/// Declares the routes of one kind of offer, and an `offer_routes` function that has them. The input has a `save`.
macro_rules! offer_routes {
    ($offer:ident, $id:ident, $input:ident, $tag:tt,
     $(public $on_sale:tt => $list_on_sale:ident,)?
     staff $all:tt => $list:ident $create:ident,
     $one:tt => $change:ident,
     $retire_path:tt => $retire:ident,
     $reinstate_path:tt => $reinstate:ident,
    ) => {
        use offer_api::offer_routes;

        mod offer_api {
            use base::{Found, Id, Result};
            use platform::http::{Answer, Call, Filter, Json, NoBody, Page, Paging, Path};
            use platform::staff::{Staff, can};
            use platform::{Edit, Routes, Tx, routes};

            use super::{$id, $input, $offer};

            pub fn offer_routes() -> Routes {
                Routes::new()
                    $(.routes(routes!($list_on_sale)))?
                    .routes(routes!($list, $create))
                    .routes(routes!($change))
                    .routes(routes!($retire))
                    .routes(routes!($reinstate))
            }

            async fn page(call: &Call, paging: Paging, condition: &str) -> Result<Json<Page<$offer>>> {
                let (mut connection, filter) = (call.app.db.read().await?, Filter::default().and_always(condition));
                paging.newest_first(&mut connection, "id", filter, |offer: &$offer| offer.id.key()).await.map(Json)
            }

            async fn load(tx: &mut Tx, id: $id) -> Result<$offer> {
                tx.find("where id = $1", db::params![id]).await?.found()
            }

            async fn save(tx: &mut Tx, input: &$input, existing: Option<$id>) -> Result<$offer> {
                let id = input.save(tx, existing).await?;
                load(tx, id).await
            }

            async fn set_retired(tx: &mut Tx, id: $id, edit: Edit) -> Result<$offer> {
                tx.record_edit(id, edit).await?;
                load(tx, id).await
            }

            $(
                /// Lists the offers that are on sale.
                #[utoipa::path(get, path = $on_sale, tag = $tag, params(Paging), responses((status = 200, body = Page<$offer>)))]
                async fn $list_on_sale(call: Call, paging: Paging) -> Result<Json<Page<$offer>>> {
                    page(&call, paging, "not retired").await
                }
            )?

            /// Lists these offers, retired ones too.
            #[utoipa::path(get, path = $all, tag = $tag, params(Paging), responses((status = 200, body = Page<$offer>)))]
            async fn $list(staff: Staff<can::View>, paging: Paging) -> Result<Json<Page<$offer>>> {
                page(&staff, paging, "true").await
            }

            /// Creates an offer.
            #[utoipa::path(post, path = $all, tag = $tag, request_body = $input, responses((status = 201, body = $offer)))]
            async fn $create(staff: Staff<can::Administer>, input: Json<$input>) -> Result<Answer> {
                staff.created(async |tx| save(tx, &input.0, None).await).await
            }

            /// Replaces an offer's terms. What members already have does not change.
            #[utoipa::path(put, path = $one, tag = $tag, request_body = $input, responses((status = 200, body = $offer)))]
            async fn $change(staff: Staff<can::Administer>, id: Path<$id>, input: Json<$input>) -> Result<Answer> {
                staff.ok(async |tx| save(tx, &input.0, Some(id.0)).await).await
            }

            /// Ends an offer. What members already have stays good.
            #[utoipa::path(post, path = $retire_path, tag = $tag, responses((status = 200, body = $offer)))]
            async fn $retire(staff: Staff<can::Administer>, id: Path<$id>, _: NoBody) -> Result<Answer> {
                staff.ok(async |tx| set_retired(tx, id.0, Edit::Retire).await).await
            }

            /// Brings a retired offer back.
            #[utoipa::path(post, path = $reinstate_path, tag = $tag, responses((status = 200, body = $offer)))]
            async fn $reinstate(staff: Staff<can::Administer>, id: Path<$id>, _: NoBody) -> Result<Answer> {
                staff.ok(async |tx| set_retired(tx, id.0, Edit::Reinstate).await).await
            }
        }
    };
}
pub(crate) use offer_routes;
