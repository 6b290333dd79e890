//! What only a terminal gets: completions and progress.

use std::process::{Command, Output};

use crate::support::*;

const WUREN: &str = env!("CARGO_BIN_EXE_wuren");

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn bash_completes_commands_and_their_flags() {
    let complete = |words: &str| {
        let script = r#"eval "$("$0" completions bash)"; COMP_WORDS=(wuren "$@"); COMP_CWORD=$#
                        _wuren wuren "${COMP_WORDS[$#]}" "${COMP_WORDS[$#-1]}"; echo "${COMPREPLY[@]}""#;
        printed(Command::new("bash").args(["-c", script, WUREN]).args(words.split(' ')).output().unwrap())
    };
    assert_eq!(complete("doc"), "doctor\n");
    assert_eq!(complete("restore --wi"), "--without-key\n");
    assert_eq!(complete("doctor --language z"), "zh\n");
}

#[test]
#[ignore = "needs util-linux's `script`"]
fn long_commands_show_progress_on_a_terminal_and_nowhere_else() {
    block_on(async {
        let (folder, storage) = fresh_storage().await;
        Process::start(&storage, "serve").await.terminate().await;
        std::fs::write(folder.path().join("members.csv"), include_str!("samples/members.csv")).unwrap();
        let run = |program: &str, words: &[&str]| {
            let mut command = Command::new(program);
            command.args(words).current_dir(folder.path()).env("TERM", "xterm").env("WUREN_DATA", ".");
            command.envs(storage.database.iter().map(|url| ("WUREN_DATABASE", url))).output().unwrap()
        };
        for (words, doing, outcome) in [
            ("import members members.csv", "Importing", "Imported: "),
            ("check", "Checking", "All five promises hold."),
            ("backup a.wuren", "Backing up", "Backed up "),
            ("restore a.wuren --data restored", "Restoring", "Restored "),
            ("simulate --seed 1 --days 1 --data simulated", "Simulating", "1 of 1 passed."),
        ] {
            // These two need an empty database.
            let unset = if words.contains("--data") { "env -u WUREN_DATABASE" } else { "" };
            let line = format!("stty cols 80 rows 24; {unset} '{WUREN}' {words}");
            let screen = printed(run("script", &["--quiet", "--return", "--command", &line, "/dev/null"]));
            let last_frame = screen.rfind(doing).unwrap_or_else(|| panic!("no progress in {screen:?}"));
            assert!(screen[last_frame..].contains(outcome), "{screen:?}");
        }
        let piped = run(WUREN, &["backup", "a.wuren"]);
        assert!(piped.status.success() && piped.stderr.is_empty(), "{piped:?}");
    });
}
