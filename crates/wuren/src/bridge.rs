//! The command line of `wuren bridge`.

use anyhow::Result;
use base::{DeviceId, Name, Word};
use devices::bridge;
use devices::drivers::DriverKind;
use devices::mqtt::BrokerUrl;
use devices::wiring::{Framing, Setup};

fn word<W: Word>(text: &str) -> Result<W, &'static str> {
    W::ALL.iter().copied().find(|word| word.word() == text).ok_or("see --help for the choices")
}

#[derive(clap::Args)]
#[group(id = "bridge")]
#[command(group = clap::ArgGroup::new("place").required(true))]
pub struct Options {
    /// The server's broker, such as mqtts://wuren.example:8883
    #[arg(long, env = "WUREN_MQTT_URL", value_name = "URL")]
    mqtt_url: BrokerUrl,

    /// The id of a device that was added with the wuren driver
    #[arg(long, env = "WUREN_DEVICE", value_name = "ID")]
    device: DeviceId,

    /// Its secret
    #[arg(long, env = "WUREN_DEVICE_SECRET", value_name = "SECRET", hide_env_values = true)]
    device_secret: String,

    /// modbus or lock_board
    #[arg(long, env = "WUREN_DRIVER", value_parser = word::<DriverKind>)]
    driver: DriverKind,

    /// The board's serial port, such as /dev/ttyUSB0 or COM3
    #[arg(long, env = "WUREN_PORT", value_name = "PATH", group = "place")]
    port: Option<String>,

    /// The serial port's speed
    #[arg(long, env = "WUREN_BAUD", value_name = "N", default_value_t = 9600)]
    baud: u32,

    /// The board's place on the LAN
    #[arg(long, env = "WUREN_ADDRESS", value_name = "HOST:PORT", group = "place")]
    address: Option<Name>,

    /// How many channels the board has
    #[arg(long, env = "WUREN_CHANNELS", value_name = "N")]
    channels: u16,

    /// The Modbus unit, or the lock board's number [default: 1]
    #[arg(long, env = "WUREN_UNIT", value_name = "N")]
    unit: Option<u8>,

    /// How Modbus is framed on the LAN: tcp or rtu
    #[arg(long, env = "WUREN_FRAMING", value_parser = word::<Framing>, default_value = "tcp")]
    framing: Framing,

    /// Each input of a Modbus board is on while the door of that number is shut
    #[arg(long, env = "WUREN_DOOR_INPUTS", value_parser = clap::builder::BoolishValueParser::new())]
    door_inputs: bool,

    /// The doors' contacts are wired the other way round
    #[arg(long, env = "WUREN_INVERTED", value_parser = clap::builder::BoolishValueParser::new())]
    inverted: bool,

    /// How long a Modbus relay closes for a door [default: 3000]
    #[arg(long, env = "WUREN_PULSE_MS", value_name = "MS")]
    pulse_ms: Option<u32>,
}

pub async fn run(options: Options, stop: impl Future<Output = ()>) -> Result<()> {
    let Options { address, unit, door_inputs, inverted, pulse_ms, port, .. } = options;
    let framing = if port.is_some() { Framing::Rtu } else { options.framing };
    let options = bridge::Options {
        broker: options.mqtt_url,
        device: options.device,
        secret: options.device_secret,
        driver: options.driver,
        serial: port.map(|path| (path, options.baud)),
        channels: options.channels,
        setup: Setup { address, unit, framing, door_inputs, inverted, pulse_ms, ..Setup::default() },
    };
    tokio::select! { outcome = bridge::run(&options) => outcome, () = stop => Ok(()) }
}
