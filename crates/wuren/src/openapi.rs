//! The API's description. Routes declare what is particular to them, and the conventions are added here.

use std::sync::Arc;

use axum::extract::State;
use axum::http::Method;
use platform::http::{Json, PREFIX, Problem};
use platform::{App, Module, Routes};
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, Info, OneOf, OpenApi, Ref, Required, ResponseBuilder, Schema, Server};
use utoipa::{PartialSchema, ToSchema};

use crate::demo::Demo;
use crate::product;

pub(crate) fn routes(modules: &[Arc<dyn Module>]) -> Routes {
    modules.iter().map(|module| module.routes()).fold(Routes::new(), Routes::merge)
}

pub(crate) async fn serve(State(app): State<App>) -> Json<OpenApi> {
    Json(describe(app.modules()))
}

/// The document with every route that any mode of the product has, from which the web apps' types are made.
pub fn complete() -> OpenApi {
    describe(&[product::modules(Vec::new()), vec![Arc::new(Demo::default())]].concat())
}

fn describe(modules: &[Arc<dyn Module>]) -> OpenApi {
    let mut document = routes(modules).into_openapi();
    document.info = Info::new("Wuren", env!("CARGO_PKG_VERSION"));
    document.servers = Some(vec![Server::new(PREFIX)]);

    let components = document.components.get_or_insert_default();
    components.add_security_scheme("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let signing = "Hex HMAC-SHA256 of `TIMESTAMP.NONCE.BODY`, with X-Wuren-Timestamp and X-Wuren-Nonce.";
    let signature = ApiKey::Header(ApiKeyValue::with_description("X-Wuren-Signature", signing));
    components.add_security_scheme("device", SecurityScheme::ApiKey(signature));

    let (mut schemas, mut details) = (vec![(Problem::name().into(), Problem::schema())], OneOf::new());
    for handler in product::commerce(&product::lines(), Vec::new()).handlers {
        let own = handler.schemas();
        details.items.extend(own.first().map(|(name, _)| Ref::from_schema_name(name).into()));
        schemas.extend(own);
    }
    schemas.push((commerce::Details::name().into(), Schema::OneOf(details).into()));
    components.schemas.extend(schemas);

    for (path, item) in &mut document.paths.paths {
        let operations = [
            (Method::POST, &mut item.post),
            (Method::GET, &mut item.get),
            (Method::PUT, &mut item.put),
            (Method::DELETE, &mut item.delete),
        ];
        for (method, operation) in operations {
            operation.iter_mut().for_each(|operation| add_conventions(&method, path, operation));
        }
    }
    document
}

fn add_conventions(method: &Method, path: &str, operation: &mut Operation) {
    let bearer = vec![SecurityRequirement::new("bearer", Vec::<String>::new())];
    if path.starts_with("/admin/") {
        operation.security = Some(bearer.clone());
    }
    let text = |name: &str, place, required| {
        ParameterBuilder::new().name(name).parameter_in(place).required(required).schema(Some(String::schema())).build()
    };
    let in_path = path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
    let mut parameters: Vec<_> = in_path.map(|name| text(name, ParameterIn::Path, Required::True)).collect();
    parameters.extend(operation.parameters.take().unwrap_or_default());
    if method == Method::PUT && path.starts_with("/admin/") {
        parameters.push(text("If-Match", ParameterIn::Header, Required::False));
    }
    if method == Method::POST && operation.security == Some(bearer) {
        parameters.push(text("Idempotency-Key", ParameterIn::Header, Required::False));
    }
    operation.parameters = (!parameters.is_empty()).then_some(parameters);

    let problem = Content::new(Some(Ref::from_schema_name(Problem::name())));
    let refusal =
        ResponseBuilder::new().description("A refusal or a fault.").content("application/problem+json", problem);
    operation.responses.responses.insert("default".into(), refusal.build().into());
}
