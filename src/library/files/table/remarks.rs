//! Telling the user how a file was tidied, and what in it looks wrong.

use crate::library::files::excerpt;
use crate::library::prelude::*;

#[derive(Default)]
pub struct Remarks {
    changes: Vec<String>,
    /// The arguments with which GNU R would make those changes.
    arguments: Vec<String>,
    doubts: Vec<Doubt>,
}

struct Doubt {
    message: String,
    help: Vec<String>,
}

/// A wide file can have a doubt about every column.
const MAX_LINES: usize = 8;

impl Remarks {
    pub fn change(&mut self, change: String) {
        self.changes.push(change);
    }

    fn change_by(&mut self, change: String, argument: String) {
        self.changes.push(change);
        self.arguments.push(argument);
    }

    pub fn separator(&mut self, separator: Option<u8>) {
        let text: String = separator.map(char::from).into_iter().collect();
        let name = match separator {
            None => "spaces".into(),
            Some(b'\t') => "tabs".into(),
            Some(_) => excerpt(&text),
        };
        self.change_by(format!("its columns are separated by {name}"), format!("sep = {text:?}"));
    }

    pub fn decimal(&mut self, mark: char) {
        self.change_by(format!("its decimal mark is `{mark}`"), format!("dec = \"{mark}\""));
    }

    pub fn skipped_lines(&mut self, count: usize) {
        self.change_by(format!("its table starts on line {}", count + 1), format!("skip = {count}"));
    }

    pub fn padding(&mut self) {
        self.change_by("spaces around its values were removed".into(), "strip.white = TRUE".into());
    }

    pub fn empty_rows(&mut self, count: usize) {
        self.left_out(count, "row");
    }

    pub fn empty_columns(&mut self, count: usize) {
        self.left_out(count, "column");
    }

    fn left_out(&mut self, count: usize, noun: &str) {
        match count {
            0 => {}
            1 => self.change(format!("an empty {noun} was left out, which GNU R would fill with NA")),
            _ => self.change(format!("{count} empty {noun}s were left out, which GNU R would fill with NA")),
        }
    }

    pub fn missing_words(&mut self, words: &[String], argument: &str) {
        let shown: Vec<String> = words.iter().map(|word| excerpt(word)).collect();
        let all = Value::texts(["NA"].into_iter().chain(words.iter().map(String::as_str).filter(|&word| word != "NA")));
        let change = format!("{} among numbers was read as NA", shown.join(" or "));
        self.change_by(change, format!("{argument} = {}", all.deparsed()));
    }

    pub fn doubt(&mut self, message: String, help: impl IntoIterator<Item = String>) {
        self.doubts.push(Doubt { message, help: help.into_iter().collect() });
    }

    /// Whether a further doubt would be shown, and so is worth looking into.
    pub fn has_room(&self) -> bool {
        self.doubts.len() < MAX_LINES
    }

    /// Reports on the file that the running builtin has read.
    pub fn report(mut self, r: &mut Interpreter, file_name: &str) {
        if !self.changes.is_empty() {
            let hidden = self.changes.drain(MAX_LINES.min(self.changes.len())..).count();
            self.changes.extend((hidden > 0).then(|| format!("and {hidden} more such changes")));
            if !self.arguments.is_empty() {
                self.changes.push(format!("GNU R would need {}", completed_call(r, file_name, &self.arguments)));
            }
            r.note(&format!("'{file_name}' was tidied as it was read"), &self.changes);
        }
        for doubt in self.doubts.iter().take(MAX_LINES) {
            r.note(&doubt.message, &doubt.help);
        }
    }
}

/// The user's call with further arguments.
fn completed_call(r: &Interpreter, file_name: &str, arguments: &[String]) -> String {
    let call = r.current_call().deparsed();
    let is_direct = call.contains("read") && !call.contains("...");
    let opening =
        call.strip_suffix(')').filter(|_| is_direct).map_or_else(|| format!("read.csv({file_name:?}"), String::from);
    format!("`{opening}, {})`", arguments.join(", "))
}
