//! The one place that names every crate. A new line is one more entry in [`lines`].

use std::sync::Arc;

use commerce::Commerce;
use commerce::providers::Provider;
use devices::{DeviceUser, Gateway};
use platform::{Module, Platform};

/// A line of business: its tables, routes, jobs and checks, its kind of order, and its use of devices.
pub trait BusinessLine: Module + DeviceUser {}

impl<L: Module + DeviceUser> BusinessLine for L {}

pub fn lines() -> Vec<Arc<dyn BusinessLine>> {
    vec![
        Arc::new(spaces::Spaces::default()),
        Arc::new(lending::Lending::default()),
        Arc::new(sales::Sales::default()),
        Arc::new(pickups::Pickups::default()),
    ]
}

pub(crate) fn commerce(lines: &[Arc<dyn BusinessLine>], providers: Vec<Arc<dyn Provider>>) -> Commerce {
    Commerce::new(lines.iter().map(|line| line.clone() as _).collect(), providers)
}

/// Every module, each after those whose tables it refers to.
pub fn modules(providers: Vec<Arc<dyn Provider>>) -> Vec<Arc<dyn Module>> {
    modules_with(Vec::new(), providers)
}

/// The same with lines that are not in the binary.
pub(crate) fn modules_with(
    more: Vec<Arc<dyn BusinessLine>>,
    providers: Vec<Arc<dyn Provider>>,
) -> Vec<Arc<dyn Module>> {
    let lines = [lines(), more].concat();
    let shared: [Arc<dyn Module>; 3] = [
        Arc::new(Platform),
        Arc::new(commerce(&lines, providers)),
        Arc::new(Gateway::new(lines.iter().map(|line| line.clone() as _).collect())),
    ];
    shared.into_iter().chain(lines.into_iter().map(|line| line as _)).collect()
}
