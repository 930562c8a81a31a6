//! How far the student has got in each lesson: a version line, then `steps done<TAB>lesson` lines.

use crate::eval::Interpreter;

const HEADER: &str = "rstat progress 1";

fn path(r: &Interpreter) -> Option<String> {
    Some(format!("{}/progress", r.host.data_folder()?))
}

/// The entries, or `None` if the file is one that this version does not understand.
fn read(r: &mut Interpreter) -> Option<Vec<(usize, String)>> {
    let bytes = match path(r).map(|path| r.host.files().read(&path))? {
        Ok(bytes) => bytes,
        Err(cause) => return (cause.kind() == std::io::ErrorKind::NotFound).then(Vec::new),
    };
    let text = String::from_utf8(bytes).ok()?;
    let mut lines = text.lines();
    let entry = |line: &str| line.split_once('\t').and_then(|(done, name)| Some((done.parse().ok()?, name.to_owned())));
    (lines.next() == Some(HEADER)).then(|| lines.filter_map(entry).collect())
}

pub fn steps_done(r: &mut Interpreter, lesson: &str) -> usize {
    read(r).into_iter().flatten().find(|(_, name)| name == lesson).map_or(0, |(done, _)| done)
}

/// A file from a later version is left as it is. The lesson goes on in any case.
pub fn record(r: &mut Interpreter, lesson: &str, done: usize) {
    let saved = path(r).zip(read(r)).and_then(|(path, mut entries)| {
        entries.retain(|(_, name)| name != lesson);
        entries.push((done, lesson.to_owned()));
        let lines: String = entries.iter().map(|(done, name)| format!("{done}\t{name}\n")).collect();
        r.host.files().write(&path, format!("{HEADER}\n{lines}").as_bytes()).ok()
    });
    if saved.is_none() {
        r.note("your progress could not be saved", &[]);
    }
}
