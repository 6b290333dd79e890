//! Loading what the items of a page refer to, in one statement.

use base::{Id, Result};
use db::{Connection, Record, id_list};
use futures_util::future::BoxFuture;

/// The records whose `column` is one of `ids`, in no order.
///
/// Not an `async fn`, whose future would hold the iterator: the compiler cannot prove that `Send` if it has a closure.
pub fn all_in<'a, T: Record + Send + 'a, I: Id>(
    connection: &'a mut Connection,
    column: &str,
    ids: impl IntoIterator<Item = I>,
) -> BoxFuture<'a, Result<Vec<T>>> {
    let (list, ids) = id_list(ids);
    let clauses = format!("where {column} in {list}");
    Box::pin(async move { connection.all(&clauses, &ids).await })
}
