//! The API's description. Routes declare what is particular to them, and the conventions are added here.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use axum::http::Method;
use platform::http::{Json, PREFIX, Problem};
use platform::uploads::InlinePhoto;
use platform::{App, Module, Routes};
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{AdditionalProperties, ArrayItems};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Array, Content, Info, OneOf, OpenApi, Ref, RefOr, Required, ResponseBuilder, Schema, Server};
use utoipa::{PartialSchema, ToSchema};

use crate::demo::Demo;
use crate::product;

const REFUSAL: &str = "Refusal";

type Schemas = BTreeMap<String, RefOr<Schema>>;

pub(crate) async fn serve(State(app): State<App>) -> Json<OpenApi> {
    Json(describe(app.modules()))
}

/// The document with every route that any mode of the product has, from which the web apps' types are made.
pub fn complete() -> OpenApi {
    describe(&[product::modules(Vec::new()), vec![Arc::new(Demo::default())]].concat())
}

fn describe(modules: &[Arc<dyn Module>]) -> OpenApi {
    let mut document = modules.iter().map(|module| module.routes()).fold(Routes::new(), Routes::merge).into_openapi();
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
    let named = components.schemas.clone();
    components.schemas.values_mut().for_each(|schema| open_parts(schema, &named));

    let problem = Content::new(Some(Ref::from_schema_name(Problem::name())));
    let refusal = ResponseBuilder::new().description("A refusal.").content("application/problem+json", problem);
    components.responses.insert(REFUSAL.into(), refusal.build().into());

    for (path, item) in &mut document.paths.paths {
        let operations = [
            (Method::POST, &mut item.post),
            (Method::GET, &mut item.get),
            (Method::PUT, &mut item.put),
            (Method::DELETE, &mut item.delete),
        ];
        for (method, operation) in operations {
            operation.iter_mut().for_each(|operation| add_conventions(&method, path, operation, &named));
        }
    }
    document
}

fn add_conventions(method: &Method, path: &str, operation: &mut Operation, named: &Schemas) {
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

    let (is_write, names_record) = (method != Method::GET, path.contains('{'));
    let is_signed_link = path.starts_with("/clips/") || path.starts_with("/backup-files/");
    let names_own_order = operation.parameters.iter().flatten().any(|parameter| parameter.name == "ignore_order_id");
    let has_credential = is_write || operation.security.is_some() || is_signed_link || names_own_order;
    let takes_file = operation.request_body.iter().flat_map(|body| &body.content).any(|(media_type, content)| {
        media_type == "application/octet-stream" || content.schema.as_ref().is_some_and(|body| has_photo(body, named))
    });
    let refusals = [
        (400, is_write || path == "/ws"),
        (401, has_credential),
        (403, has_credential),
        (404, true),
        (409, is_write || names_record),
        (412, is_write && path.starts_with("/admin/")),
        (413, is_write),
        (415, takes_file),
        (422, true),
        (429, true),
        (503, true),
    ];
    for (status, _) in refusals.into_iter().filter(|&(_, is_possible)| is_possible) {
        operation.responses.responses.insert(status.to_string(), Ref::from_response_name(REFUSAL).into());
    }
}

fn resolve<'a>(schema: &'a RefOr<Schema>, named: &'a Schemas) -> Option<&'a RefOr<Schema>> {
    match schema {
        RefOr::Ref(link) => link.ref_location.rsplit('/').next().and_then(|name| named.get(name)),
        inline => Some(inline),
    }
}

/// Whether one of the body's own fields is a picture.
fn has_photo(body: &RefOr<Schema>, named: &Schemas) -> bool {
    let photo = Ref::from_schema_name(InlinePhoto::name()).ref_location;
    serde_json::to_string(&resolve(body, named)).is_ok_and(|fields| fields.contains(&photo))
}

/// A struct that refuses unknown fields can be flattened into another, or tagged. As a part of `allOf` it would then
/// forbid the other parts' fields, so an open copy takes its place.
fn open_parts(schema: &mut RefOr<Schema>, named: &Schemas) {
    let inner = match schema {
        RefOr::T(Schema::AllOf(whole)) => {
            for part in &mut whole.items {
                if let Some(RefOr::T(Schema::Object(object))) = resolve(part, named)
                    && matches!(object.additional_properties.as_deref(), Some(AdditionalProperties::FreeForm(false)))
                {
                    let mut open = object.clone();
                    open.additional_properties = None;
                    *part = open.into();
                }
            }
            Vec::from_iter(&mut whole.items)
        }
        RefOr::T(Schema::OneOf(choice)) => Vec::from_iter(&mut choice.items),
        RefOr::T(Schema::Object(object)) => Vec::from_iter(object.properties.values_mut()),
        RefOr::T(Schema::Array(Array { items: ArrayItems::RefOrSchema(item), .. })) => vec![&mut **item],
        _ => Vec::new(),
    };
    inner.into_iter().for_each(|schema| open_parts(schema, named));
}
