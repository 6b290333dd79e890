//! Committed files that are made from the code. `WUREN_REGENERATE=1 cargo test generated` rewrites them.

use std::collections::HashSet;
use std::path::Path;

use wuren::{openapi, product};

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

#[test]
fn the_state_diagrams_are_current() {
    let machines = product::modules(Vec::new()).into_iter().rev().flat_map(|module| module.machines());
    let sections = machines.map(|machine| format!("\n## {}\n\n```mermaid\n{}```\n", machine.name(), machine.mermaid()));
    let heading = "# States\n\nThese diagrams are generated from the tables that the server runs on.\n";
    is_current("docs/states.md", &(heading.to_owned() + &sections.collect::<String>()));
}
