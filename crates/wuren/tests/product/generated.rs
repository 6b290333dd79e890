//! Committed files that are made from the code. `WUREN_REGENERATE=1 cargo test generated` rewrites them.

use std::collections::HashSet;
use std::path::Path;

use wuren::{openapi, product};

use crate::support::*;

fn is_current(path: &str, content: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if std::env::var_os("WUREN_REGENERATE").is_some() {
        std::fs::write(&path, content).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == content, "{} is stale: see CONTRIBUTING.md", path.display());
}

#[test]
fn the_openapi_document_is_current_and_whole() {
    let text = openapi::complete().to_pretty_json().unwrap() + "\n";
    is_current("web/openapi.json", &text);

    let after = |marker| text.split(marker).skip(1).map(|rest: &str| rest.split('"').next().unwrap());
    let (document, mut operations) = (openapi::complete(), HashSet::new());
    for name in after("#/components/schemas/") {
        assert!(document.components.as_ref().unwrap().schemas.contains_key(name), "no schema {name}");
    }
    for operation in after("\"operationId\": \"") {
        assert!(operations.insert(operation), "two operations are called {operation}");
    }
}

/// Every `allOf` in a document.
fn conjunctions(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(fields) => {
            fields.get("allOf").into_iter().chain(fields.values().flat_map(conjunctions)).collect()
        }
        Value::Array(items) => items.iter().flat_map(conjunctions).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_part_of_a_schema_forbids_the_fields_of_another() {
    let document = serde_json::to_value(openapi::complete()).unwrap();
    let parts = Vec::from_iter(conjunctions(&document).into_iter().flat_map(|parts| parts.as_array().unwrap()));
    assert!(!parts.is_empty());
    for part in parts {
        let meant = part["$ref"].as_str().map_or(part, |link| document.pointer(&link[1..]).unwrap());
        assert_ne!(meant["additionalProperties"], false, "{part}");
    }
}

#[test]
fn a_table_comes_with_a_documented_content_type() {
    scenario(async |sandbox| {
        let document = sandbox.anyone.get("/openapi.json").await;
        for route in ["exports/ledger", "exports/members", "exports/orders", "imports/{kind}/template"] {
            for format in ["csv", "xlsx"] {
                let path = format!("/api/v1/admin/{}?format={format}", route.replace("{kind}", "members"));
                let reply = sandbox.owner.raw("GET", &path, &[], Vec::new()).await.unwrap();
                let documented = &document["paths"][format!("/admin/{route}")]["get"]["responses"]["200"]["content"];
                assert!(documented.get(reply.headers["content-type"].to_str().unwrap()).is_some(), "{path}");
            }
        }
    });
}

#[test]
fn the_state_diagrams_are_current() {
    let machines = product::modules(Vec::new()).into_iter().rev().flat_map(|module| module.machines());
    let sections = machines.map(|machine| format!("\n## {}\n\n```mermaid\n{}```\n", machine.name(), machine.mermaid()));
    let heading = "# States\n\nThese diagrams are generated from the tables that the server runs on.\n";
    is_current("docs/states.md", &(heading.to_owned() + &sections.collect::<String>()));
}

#[test]
fn the_document_has_the_refusals_of_links_and_of_photos_inside_json() {
    let document = serde_json::to_value(wuren::openapi::complete()).unwrap();
    for (method, path, status, is_listed) in [
        ("get", "/backup-files/{ticket}", "401", true),
        ("put", "/me/face-consent", "415", true),
        ("post", "/me/identity", "415", true),
        ("post", "/door-checks/face", "415", true),
        ("post", "/bookings", "415", false),
    ] {
        assert_eq!(document["paths"][path][method]["responses"][status].is_object(), is_listed, "{path}");
    }
}
