//! One command at a console, whether that is a terminal or a browser.

use crate::eval::{Outcome, RunOptions};
use crate::library::prelude::*;
use crate::syntax::{self, SourceId};

pub const BANNER: &str = concat!(
    "rstat ",
    env!("CARGO_PKG_VERSION"),
    ": the R of a statistics course.\n\n",
    "  learn()                               guided lessons\n",
    "  lm(eruptions ~ waiting, faithful)     fit a line, then explain(.Last.value)\n",
    "  ?mean   ??regression                  help on a function, or search for a word\n",
    "  quit()                                leave\n",
);

builtins! {
    /// Writes the commands of this session that ran without an error to a file, which can be run as a script.
    ///
    /// > savehistory(tempfile(fileext = ".R"))
    "savehistory(file = \".Rhistory\")" => save_history, invisible;

    /// Shows the latest commands of this session that ran without an error.
    ///
    /// > history()
    "history(max.show = 25)" => history, invisible;
}

#[derive(Default)]
struct History(Vec<String>);

/// Whether the console should wait for another line.
pub fn is_unfinished(command: &str) -> bool {
    help_request(command).is_none() && syntax::parse(command, SourceId::NONE).is_err_and(|error| error.is_unfinished())
}

pub fn run_command(r: &mut Interpreter, command: &str) -> Outcome {
    let request = help_request(command);
    let outcome = r.run_source("console", request.as_deref().unwrap_or(command), RunOptions::default());
    show_plot(r);
    let is_help = request.is_some() || ["help(", "example(", "explain("].iter().any(|call| command.starts_with(call));
    let is_about_session =
        ["savehistory(", "history(", "learn(", "hint(", "skip(", "bye("].iter().any(|call| command.starts_with(call));
    let is_work = outcome == Outcome::Finished && !is_about_session && !command.trim().is_empty();
    if is_work && request.is_none() {
        r.state::<History>().0.push(command.to_owned());
    }
    let judged = r.surviving_panics(|r| super::lesson::consider_attempt(r, is_work && !is_help));
    r.conclude(judged);
    show_plot(r);
    outcome
}

/// Shows the current plot, if anything has been drawn on it since it was last shown.
pub fn show_plot(r: &mut Interpreter) {
    let shown = r.surviving_panics(crate::library::plots::show_changed_plots);
    r.conclude(shown);
}

/// `?if` and `?%in%` are not R, but their meaning is plain.
fn help_request(command: &str) -> Option<String> {
    let topic = command.trim().strip_prefix('?').filter(|topic| !topic.contains('\n'))?;
    let (function, topic) = topic.strip_prefix('?').map_or(("help", topic), |word| ("help.search", word));
    let topic = topic.trim().trim_matches(['"', '\'', '`']).trim_end_matches("()");
    Some(if topic.is_empty() {
        "help()".to_owned()
    } else {
        format!("{function}({})", syntax::quote(topic, Some('"')))
    })
}

fn save_history(r: &mut Interpreter, file: Value) -> Result<Value> {
    let commands = Value::texts(r.state::<History>().0.clone());
    r.call_base("writeLines", vec![commands.into(), file.into()])
}

fn history(r: &mut Interpreter, most: f64) -> Result<()> {
    let commands = &r.state::<History>().0;
    let text: String =
        commands[commands.len().saturating_sub(most as usize)..].iter().flat_map(|command| [command, "\n"]).collect();
    r.write(&text)
}
