//! Times each script in `benches/workloads` in rstat and in GNU R, and prints a Markdown table.
//!
//! `cargo bench -- WORD` runs only the workloads whose names contain the word. `RSCRIPT` names R's
//! `Rscript`, if that is not the one on the path. The clock starts at a script's `# timed` line;
//! without one, the whole process is timed.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 3;
const START: &str = "\n.start <- as.numeric(Sys.time())\n";
const STOP: &str = "\nmessage('seconds ', as.numeric(Sys.time()) - .start)\n";

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let rscript = std::env::var("RSCRIPT").unwrap_or_else(|_| "Rscript".into());
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads"))?;
    let mut scripts = folder.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    scripts.sort();

    println!("| Workload | GNU R (s) | rstat (s) | Times faster |\n|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for script in scripts {
        let name = script.file_stem().unwrap_or_default().to_string_lossy();
        if name.contains(&wanted) {
            let code = std::fs::read_to_string(&script)?;
            let ((theirs, expected), (ours, printed)) =
                (time(&rscript, &code)?, time(env!("CARGO_BIN_EXE_rstat"), &code)?);
            if printed != expected {
                return Err(format!("{name} prints something else in rstat").into());
            }
            println!("| {name} | {theirs:.3} | {ours:.3} | {:.1} |", theirs / ours);
            ratios.push(theirs / ours);
        }
    }
    let mean_log = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("| **Geometric mean** | | | **{:.1}** |", mean_log.exp());
    Ok(())
}

/// The median seconds that `program` takes, and what it prints.
fn time(program: &str, code: &str) -> Result<(f64, Vec<u8>), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let timed = code.split_once("# timed\n").map(|(setup, work)| [setup, START, work, STOP].concat());
    std::fs::write(folder.path().join("script.R"), timed.as_deref().unwrap_or(code))?;
    let (mut seconds, mut printed) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let began = Instant::now();
        let output = Command::new(program)
            .arg("script.R")
            .current_dir(&folder)
            .output()
            .map_err(|cause| format!("{program}: {cause}"))?;
        let (whole, messages) = (began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
        if !output.status.success() {
            return Err(format!("{program} failed: {messages}").into());
        }
        seconds.push(messages.rsplit_once("seconds ").map_or(Ok(whole), |(_, own)| own.trim().parse())?);
        printed = output.stdout;
    }
    seconds.sort_by(f64::total_cmp);
    Ok((seconds[RUNS / 2], printed))
}
