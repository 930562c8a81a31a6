//! Lessons: a short explanation, a task, and the student's own attempt at the real console.

mod judge;
mod progress;
mod script;

use super::paint::{printable, prose_width};
use super::{Colour, Painter};
use crate::display::text::wrap;
use crate::eval::{RunOptions, Stream};
use crate::library::prelude::*;
use script::{Lesson, Passage, Step};
use std::rc::Rc;

builtins! {
    /// Lists the lessons, or starts one. A lesson goes on from where you left it.
    ///
    /// - lesson: its number, its name, or the path of a Markdown file that a teacher wrote.
    /// - restart: `TRUE` to begin again.
    ///
    /// > learn()
    "learn(lesson = NULL, restart = FALSE)" => learn, invisible;

    /// Gives a hint for the current task of a lesson.
    ///
    /// > hint()
    "hint()" => hint, invisible;

    /// Shows the answer to the current task of a lesson, and goes on to the next.
    ///
    /// > skip()
    "skip()" => skip, invisible;

    /// Leaves a lesson. `learn` takes it up again later.
    ///
    /// > bye()
    "bye()" => bye, invisible;
}

macro_rules! lessons {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../assets/lessons/", $name, ".md")))),*] };
}

/// Each lesson's name and text.
pub const LESSONS: [(&str, &str); 6] =
    lessons!["vectors", "data-frames", "describing", "correlation", "regression", "prediction"];

/// The lesson that is under way.
#[derive(Clone)]
struct Sitting {
    name: String,
    lesson: Rc<Lesson>,
    step: usize,
    /// Holds what the lesson makes, so that none of the student's variables is overwritten.
    variables: Env,
    expected: judge::Expected,
}

#[derive(Default)]
struct Current {
    sitting: Option<Sitting>,
    /// Set by a command that steers the lesson, which is no attempt at the task.
    was_steered: bool,
}

fn learn(r: &mut Interpreter, choice: Value, restarts: bool) -> Result<()> {
    r.state::<Current>().was_steered = true;
    if choice.is_null() {
        return list_lessons(r);
    }
    let (name, text) = find_lesson(r, &choice)?;
    let lesson = Rc::new(Lesson::parse(r, &name, &text)?);
    if !r.host.is_interactive() {
        return Err(error!("a lesson needs somebody to answer it").help("run `rstat learn` at a terminal"));
    }
    let done = progress::steps_done(r, &name);
    let step = if restarts || done >= lesson.steps.len() { 0 } else { done };
    let variables = lesson_variables(r);
    heading(r, &lesson.title)?;
    if step == 0 {
        present(r, &lesson.introduction, &variables)?;
    }
    say(
        r,
        "Type your answers at the prompt. hint() helps, skip() shows the answer, and bye() leaves.",
        Some(Colour::Faint),
    )?;
    lesson.replay(r, step, &variables)?;
    begin_step(r, Sitting { name, lesson, step, variables, expected: judge::Expected::default() })
}

fn list_lessons(r: &mut Interpreter) -> Result<()> {
    let mut text = String::new();
    for (number, (name, source)) in (1..).zip(LESSONS) {
        let lesson = Lesson::parse(r, name, source)?;
        let state = match progress::steps_done(r, name) {
            0 => String::new(),
            done if done >= lesson.steps.len() => "  (finished)".to_owned(),
            done => format!("  ({done} of {} done)", lesson.steps.len()),
        };
        text += &format!("  {number}  {}{state}\n", lesson.title);
    }
    r.write(&format!("{text}\nStart one with learn(1), or a teacher's own with learn(\"file.md\").\n"))
}

fn find_lesson(r: &mut Interpreter, choice: &Value) -> Result<(String, String)> {
    let wanted = choice.strings()?.first().cloned().unwrap_or_default();
    match (1..).zip(LESSONS).find(|(number, (name, _))| wanted == *name || wanted.parse() == Ok(*number)) {
        Some((_, (name, text))) => Ok((name.into(), text.into())),
        None if wanted.contains('.') => {
            Ok((wanted.to_string(), crate::library::language::read_source(r, choice.clone())?))
        }
        None => Err(error!("there is no lesson '{wanted}'").help("learn() lists the lessons")),
    }
}

/// The environment for lessons, just below the global one.
fn lesson_variables(r: &Interpreter) -> Env {
    const TITLE: &str = "lesson";
    r.global.ancestry().find(|env| env.title().is_some_and(|title| title == TITLE)).unwrap_or_else(|| {
        let env = Env::new(r.global.parent()).titled(TITLE);
        r.global.bindings_mut().parent = Some(env.clone());
        env
    })
}

fn begin_step(r: &mut Interpreter, mut sitting: Sitting) -> Result<()> {
    r.state::<Current>().sitting = None;
    let lesson = sitting.lesson.clone();
    let Some(step) = lesson.steps.get(sitting.step) else {
        let next = LESSONS
            .iter()
            .position(|(name, _)| *name == sitting.name)
            .map(|i| i + 2)
            .filter(|&next| next <= LESSONS.len());
        let onward = next.map(|next| format!(" learn({next}) starts the next.")).unwrap_or_default();
        return say(r, &format!("That is the end of this lesson.{onward}"), Some(Colour::Green));
    };
    heading(r, &format!("{} of {}: {}", sitting.step + 1, lesson.steps.len(), step.title))?;
    present(r, &step.explanation, &sitting.variables)?;
    say(r, &format!("Task: {}", step.task), Some(Colour::Yellow))?;
    sitting.expected = judge::Expected::of(r, step)?;
    r.state::<Current>().sitting = Some(sitting);
    Ok(())
}

fn finish_step(r: &mut Interpreter, sitting: Sitting) -> Result<()> {
    present(r, &sitting.lesson.steps[sitting.step].afterword, &sitting.variables)?;
    progress::record(r, &sitting.name, sitting.step + 1);
    begin_step(r, Sitting { step: sitting.step + 1, ..sitting })
}

/// Takes a command that ran without an error as an attempt at the current task, if there is one.
pub(super) fn consider_attempt(r: &mut Interpreter, is_attempt: bool) -> Result<()> {
    let current = r.state::<Current>();
    let is_attempt = !std::mem::take(&mut current.was_steered) && is_attempt;
    let Some(sitting) = current.sitting.clone().filter(|_| is_attempt) else { return Ok(()) };
    match sitting.expected.judge(r, &sitting.lesson.steps[sitting.step]) {
        Ok(()) => {
            say(r, "Right.", Some(Colour::Green))?;
            finish_step(r, sitting)
        }
        Err(feedback) => say(r, &format!("Not yet. {feedback}"), Some(Colour::Yellow)),
    }
}

/// Runs `action` on the current step, or says that there is none.
fn steer(r: &mut Interpreter, action: impl FnOnce(&mut Interpreter, &Sitting, &Step) -> Result<()>) -> Result<()> {
    let current = r.state::<Current>();
    current.was_steered = true;
    match current.sitting.clone() {
        Some(sitting) => action(r, &sitting, &sitting.lesson.steps[sitting.step]),
        None => r.write("No lesson is under way. learn() lists them.\n"),
    }
}

fn hint(r: &mut Interpreter) -> Result<()> {
    steer(r, |r, _, step| {
        say(r, step.hint.as_deref().unwrap_or("There is no hint for this one. skip() shows the answer."), None)
    })
}

fn skip(r: &mut Interpreter) -> Result<()> {
    steer(r, |r, sitting, step| {
        present(
            r,
            &[Passage::Prose("One answer is:".into()), Passage::Demonstration(step.answer.clone())],
            &sitting.variables,
        )?;
        finish_step(r, sitting.clone())
    })
}

fn bye(r: &mut Interpreter) -> Result<()> {
    steer(r, |r, sitting, _| {
        r.state::<Current>().sitting = None;
        say(r, &format!("learn(\"{}\") goes on from here.", sitting.name), None)
    })
}

fn present(r: &mut Interpreter, passages: &[Passage], variables: &Env) -> Result<()> {
    for passage in passages {
        match passage {
            Passage::Prose(text) => say(r, text, None)?,
            Passage::Setup(code) => _ = code.run(r, variables)?,
            Passage::Demonstration(code) => demonstrate(r, code, variables)?,
        }
    }
    Ok(())
}

/// Shows code and its results. It sees the student's variables, but what it makes is the lesson's.
fn demonstrate(r: &mut Interpreter, code: &script::Code, variables: &Env) -> Result<()> {
    let scratch = Env::new(Some(r.global.clone()));
    r.write("\n")?;
    r.run_source_in(&scratch, "lesson", &code.text, RunOptions { echoes: true, ..RunOptions::default() });
    scratch.names().into_iter().for_each(|name| variables.set(name, scratch.get(name).into()));
    Ok(())
}

fn heading(r: &mut Interpreter, title: &str) -> Result<()> {
    say(r, &format!("── {title} ──"), Some(Colour::Bold))
}

fn say(r: &mut Interpreter, paragraph: &str, colour: Option<Colour>) -> Result<()> {
    let (painter, width) = (Painter::of(r, Stream::Results), prose_width(r));
    let text = printable(paragraph).lines().flat_map(|line| wrap(line, width, 0, 0)).collect::<Vec<_>>().join("\n");
    r.write(&format!("\n{}\n", colour.map_or_else(|| text.clone(), |colour| painter.paint(&text, colour))))
}
