//! What only a terminal gets: completions and progress.

use std::process::{Command, Output};

use indicatif::ProgressBar;
use platform::backups::{KeyChoice, Restore, Source};
use platform::imports::{self, Encoding, Import};
use platform::{Actor, Cause, checks, objects};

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
fn the_bar_of_each_long_command_is_full_when_its_work_is_done() {
    scenario(async |sandbox| {
        let (app, (_folder, target)) = (&sandbox.server().app, fresh_storage().await);
        let bars @ [importing, checking, backing_up, restoring] = &[(); 4].map(|()| ProgressBar::hidden());

        let members = imports::kinds(app).find(|kind| kind.name == "members").unwrap();
        let (table, utf_8) = (include_bytes!("samples/members.csv"), Encoding::for_label(b"utf-8").unwrap());
        let import = Import::read(&app.currency, members, table, utf_8).unwrap();
        let run = async |tx: &mut platform::Tx| import.run(tx, false, base::Language::English, importing).await;
        assert!(app.write(&Cause::new(Actor::System), run).await.unwrap().applied);

        checks::run_showing(&app.db, app.modules(), checking).await.unwrap();

        sandbox.photo().await;
        sandbox.run_jobs().await;
        let (data, modules) = (sandbox.options.storage.folder(), app.modules());
        let (source, file) = (Source { db: &app.db, objects: &*app.objects, data, modules }, data.join("a.wuren"));
        backing_up.set_length(source.steps().await.unwrap());
        source.back_up_to(&file, backing_up).await.unwrap();

        let restore = Restore::prepare(&file, KeyChoice::Nearby, target.folder(), modules, restoring).unwrap();
        let db = db::Db::open(&target.location()).await.unwrap();
        restore.run(&db, &*objects::open(target.folder(), None).unwrap()).await.unwrap();

        // A job may add a row between the count and the copy, and a restore leaves the file's checksum unread.
        for bar in bars {
            let share = bar.position() as f64 / bar.length().unwrap() as f64;
            assert!((0.95..1.05).contains(&share), "{} of {:?}", bar.position(), bar.length());
        }
    });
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
            assert!(screen[last_frame..].contains('%') && screen[last_frame..].contains(outcome), "{screen:?}");
        }
        let piped = run(WUREN, &["backup", "a.wuren"]);
        assert!(piped.status.success() && piped.stderr.is_empty(), "{piped:?}");
    });
}
