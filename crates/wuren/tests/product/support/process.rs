//! The built binary, as a process of its own.

use std::fs::File;
use std::path::Path;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use wuren::storage::Storage;

use super::Caller;

fn command(wrapper: &str, storage: &Storage, words: &str) -> Command {
    let mut programs = wrapper.split_whitespace().chain([env!("CARGO_BIN_EXE_wuren")]);
    let mut command = Command::new(programs.next().unwrap());
    command.args(programs).args(words.split(' ')).arg("--data").arg(storage.folder()).kill_on_drop(true);
    command.args(storage.database.iter().flat_map(|url| ["--database", url]));
    command
}

/// Runs a command to its end, and returns its exit code and all that it printed.
pub async fn wuren(storage: &Storage, words: &str) -> (i32, String) {
    let output = command("", storage, words).output().await.unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

pub struct Process {
    pub child: Child,
    pub anyone: Caller,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    /// Starts `serve` or `demo` on free ports, and returns once it has printed its address.
    pub async fn start(storage: &Storage, words: &str) -> Self {
        Self::start_under("", storage, words).await
    }

    /// `wrapper` is a command, such as `strace -D`, that ends by becoming the binary.
    pub async fn start_under(wrapper: &str, storage: &Storage, words: &str) -> Self {
        let words = format!("{words} --listen 127.0.0.1:0 --mqtt-listen 127.0.0.1:0 --log error");
        Self::spawn(&mut command(wrapper, storage, &words)).await
    }

    /// The same, with its log in a file.
    pub async fn start_logging(storage: &Storage, words: &str, log: &Path) -> Self {
        let words = format!("{words} --listen 127.0.0.1:0 --mqtt-listen 127.0.0.1:0");
        Self::spawn(command("", storage, &words).stderr(File::create(log).unwrap())).await
    }

    async fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let greeting = output.next_line().await.unwrap().expect("the server did not start");
        let address = greeting.split("http://").nth(1).unwrap().split('/').next().unwrap();
        Self { child, anyone: Caller::new(address.parse().unwrap()), output }
    }

    pub async fn printed_after(&mut self, marker: &str) -> String {
        loop {
            if let Some((_, rest)) = self.output.next_line().await.unwrap().unwrap().split_once(marker) {
                return rest.into();
            }
        }
    }

    /// Sends SIGTERM and returns the exit code.
    pub async fn terminate(mut self) -> Option<i32> {
        let signal = format!("kill -TERM {}", self.child.id().unwrap());
        assert!(Command::new("sh").args(["-c", &signal]).status().await.unwrap().success());
        self.child.wait().await.unwrap().code()
    }
}
