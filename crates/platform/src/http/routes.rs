//! A module's routes. Their description is made only when it is asked for, since its code and data would count as memory.

use axum::Router;
use axum::handler::Handler;
use axum::routing::{MethodRouter, on};
use base::{Error, Phrase, Refusal};
use utoipa::openapi::OpenApi;
use utoipa_axum::PathItemExt;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use super::PREFIX;
use super::front::Front;
use crate::App;

/// Names handlers that have a `#[utoipa::path]`, for [`Routes::routes`].
#[macro_export]
macro_rules! routes {
    ($($handler:ident),+) => {
        $crate::utoipa_axum::paste! {
            [$($crate::http::Route::new::<[<__path_ $handler>], _>($handler, || $crate::utoipa_axum::routes!($handler))),+]
        }
    };
}

pub struct Route {
    path: String,
    handler: MethodRouter<App>,
    describe: fn() -> UtoipaMethodRouter<App>,
}

impl Route {
    pub fn new<P: utoipa::Path, T: 'static>(
        handler: impl Handler<T, App>,
        describe: fn() -> UtoipaMethodRouter<App>,
    ) -> Self {
        Self { path: P::path(), handler: on(P::methods()[0].to_method_filter(), handler), describe }
    }
}

/// Routes under `/api/v1`.
#[derive(Default)]
pub struct Routes(Vec<Route>);

impl Routes {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn routes(mut self, routes: impl IntoIterator<Item = Route>) -> Self {
        self.0.extend(routes);
        self
    }

    pub fn merge(self, more: Self) -> Self {
        self.routes(more.0)
    }

    pub fn into_openapi(self) -> OpenApi {
        self.0.iter().fold(OpenApiRouter::new(), |all, route| all.routes((route.describe)())).into_openapi()
    }
}

/// Every module's routes and the `others`, behind the front.
pub fn router(app: &App, others: Router<App>) -> Router<App> {
    let wrong_method = Phrase::new("This route does not take that method.", "这个地址不支持该请求方法。");
    let (routes, owner) = (app.modules().iter().flat_map(|module| module.routes().0), app.clone());
    // Nesting them would have each request's address rewritten.
    routes
        .fold(others, |router, route| router.route(&format!("{PREFIX}{}", route.path), route.handler))
        .method_not_allowed_fallback(async || Error::from(Refusal::new(405, "wrong_method", wrong_method)))
        .nest(PREFIX, Router::new().fallback(async || Error::from(Refusal::not_found())))
        .layer(tower_layer::layer_fn(move |route| Front::new(owner.clone(), route)))
}
