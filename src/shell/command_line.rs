//! The arguments of the `rstat` command.

use crate::RunOptions;
use crate::display::Style;
use lexopt::prelude::*;

const USAGE: &str = "\
rstat: the R of a statistics course

Usage:
  rstat [OPTIONS]                  open the shell, or run what is piped in
  rstat [OPTIONS] FILE [ARGS]      run a script, or the chunks of an .Rmd or .qmd file
  rstat [OPTIONS] -e CODE          run some code; -e may be repeated
  rstat learn [LESSON]             list the lessons, or start one
  rstat render FILE                write FILE.html from an .Rmd, a .qmd or a script

Options:
  --echo             show each expression above its result
  --keep-going       report an error and go on with the next expression
  --style table|r    draw results as tables, or as R's plain text
                     (by default, tables at a terminal and text elsewhere)
  -h, --help         show this
  -V, --version      show the version
";

pub struct CommandLine {
    pub task: Task,
    pub options: RunOptions,
    pub style: Option<Style>,
    /// What `commandArgs(trailingOnly = TRUE)` gives.
    pub arguments: Vec<String>,
}

pub enum Task {
    /// With a first command, if there is one.
    Shell(Option<String>),
    Script(String),
    Code(String),
    Print(&'static str),
}

impl CommandLine {
    pub fn parse(mut parser: lexopt::Parser) -> Result<CommandLine, lexopt::Error> {
        let mut line =
            CommandLine { task: Task::Shell(None), options: RunOptions::default(), style: None, arguments: Vec::new() };
        let mut code = Vec::new();
        while let Some(argument) = parser.next()? {
            match argument {
                Short('e') => code.push(parser.value()?.string()?),
                Long("echo") => line.options.echoes = true,
                Long("keep-going") => line.options.keeps_going = true,
                Long("style") => {
                    line.style =
                        Some(parser.value()?.parse_with(|name| style_named(name).ok_or("it must be table or r"))?)
                }
                Short('h') | Long("help") => return Ok(CommandLine { task: Task::Print(USAGE), ..line }),
                Short('V') | Long("version") => {
                    return Ok(CommandLine {
                        task: Task::Print(concat!("rstat ", env!("CARGO_PKG_VERSION"), "\n")),
                        ..line
                    });
                }
                // Everything after the first word belongs to the script.
                Value(first) => {
                    line.arguments = std::iter::once(first)
                        .chain(parser.raw_args()?)
                        .map(|word| word.string())
                        .collect::<Result<_, _>>()?;
                }
                _ => return Err(argument.unexpected()),
            }
        }
        if !code.is_empty() {
            line.task = Task::Code(code.join("\n"));
        } else if !line.arguments.is_empty() {
            line.task = task_named(&line.arguments.remove(0), &line.arguments)?;
        }
        Ok(line)
    }
}

fn task_named(first: &str, rest: &[String]) -> Result<Task, lexopt::Error> {
    let quoted = |word: &str| crate::syntax::quote(word, Some('"')).into_owned();
    Ok(match (first, rest) {
        ("learn", []) => Task::Shell(Some("learn()".into())),
        ("learn", [lesson]) => Task::Shell(Some(format!("learn({})", quoted(lesson)))),
        ("render", [file]) => Task::Code(format!("render({})", quoted(file))),
        ("learn" | "render", _) => return Err(format!("rstat {first} takes one file").into()),
        ("-", _) => Task::Shell(None),
        _ if !std::path::Path::new(first).exists() => {
            return Err(format!("cannot open file '{first}': there is no such file").into());
        }
        _ => Task::Script(first.to_owned()),
    })
}

fn style_named(name: &str) -> Option<Style> {
    [("table", Style::Table), ("r", Style::R)].into_iter().find(|(own, _)| *own == name).map(|(_, style)| style)
}
