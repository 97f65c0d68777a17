//! How the time of the commands grows with ten times the work. An argument runs only the cases whose
//! names contain it.

mod checks;
#[path = "../common/crowd.rs"]
mod crowd;
mod projects;
#[path = "../common/rounds.rs"]
mod rounds;
mod scenes;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use cpu_time::ProcessTime;
use projects::Case;
use rounds::{in_turns, report};

const ROUNDS: usize = 3;

/// With this set, the benchmark acts as the program, and ends by telling its CPU time.
const AS_PROGRAM: &str = "GATEWRIGHT_AS_PROGRAM";

fn main() -> ExitCode {
    if std::env::var_os(AS_PROGRAM).is_some() {
        let status = gatewright::cli::main();
        eprintln!("{}", ProcessTime::now().as_duration().as_secs_f64() * 1e3);
        return status;
    }
    let asked: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_wanted =
        |case: &&Case| asked.is_empty() || asked.iter().any(|it| case.name.contains(it.as_str()));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth");
    std::fs::create_dir_all(&folder).expect("the build folder can be written");
    println!("The projects are in {}", folder.display());
    for case in scenes::CASES.iter().chain(checks::CASES).filter(is_wanted) {
        let mut files = [case.size, 10 * case.size].map(|size| write(case, size, &folder));
        let times = in_turns(&mut files, ROUNDS, |file| milliseconds(case, file));
        report(&format!("{}: {} {}", case.command, case.size, case.name), times, "ms", Some(12.0));
    }
    ExitCode::SUCCESS
}

fn write(case: &Case, size: usize, folder: &Path) -> PathBuf {
    let file = folder.join(format!("{size} {}.ron", case.name));
    std::fs::write(&file, (case.project)(size)).expect("the build folder can be written");
    file
}

fn milliseconds(case: &Case, file: &Path) -> f64 {
    let mut program = Command::new(std::env::current_exe().expect("it is running"));
    program.env(AS_PROGRAM, "1").arg(case.command).arg(file).stdout(Stdio::null());
    let output = program.output().expect("it can be started again");
    assert_eq!(output.status.code(), Some(case.has_errors.into()), "{}", file.display());
    let told = String::from_utf8_lossy(&output.stderr);
    told.lines().last().and_then(|line| line.parse().ok()).expect("it ends with its time")
}
