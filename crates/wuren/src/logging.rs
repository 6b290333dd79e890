//! The log, which goes to standard error.

use platform::TraceId;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Logging {
    /// How much to log: error, warn, info or debug
    #[arg(long, env = "WUREN_LOG", value_name = "LEVEL", default_value = "info", global = true)]
    log: Level,

    /// Lines of text, or one JSON object on each line
    #[arg(long, env = "WUREN_LOG_FORMAT", value_name = "FORMAT", default_value = "text", global = true)]
    log_format: Format,
}

impl Logging {
    pub fn start(&self) {
        // Libraries stay quiet: at lower levels they log statements and packets, which hold personal data.
        let targets = Targets::new().with_default(LevelFilter::ERROR).with_target("wuren", self.log);
        let registry = tracing_subscriber::registry().with(targets);
        let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
        match self.log_format {
            Format::Text => registry.with(lines.map_event_format(InRequest)).init(),
            Format::Json => {
                let objects = lines.json().flatten_event(true).with_span_list(false);
                registry.with(objects.map_event_format(InRequest)).init();
                std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
            }
        }
    }

    /// Says why the command has failed.
    pub fn report(&self, error: &anyhow::Error) {
        match self.log_format {
            Format::Text => eprintln!("wuren: {error:#}"),
            Format::Json => tracing::error!("{error:#}"),
        }
    }
}

/// Gives a request its span only once it has a line to log.
struct InRequest<F>(F);

impl<S, N, F> FormatEvent<S, N> for InRequest<F>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
    F: FormatEvent<S, N>,
{
    fn format_event(&self, context: &FmtContext<'_, S, N>, writer: Writer<'_>, event: &Event<'_>) -> std::fmt::Result {
        let _span = TraceId::of_request()
            .filter(|_| context.lookup_current().is_none())
            .map(|trace| tracing::error_span!("request", %trace).entered());
        self.0.format_event(context, writer, event)
    }
}
