//! Reading a lesson from Markdown. `docs/teaching.md` describes the format.

use crate::library::prelude::*;
use crate::syntax::{self, Span};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Lesson {
    pub title: String,
    pub introduction: Vec<Passage>,
    pub steps: Vec<Step>,
}

#[derive(Default)]
pub struct Step {
    pub title: String,
    pub explanation: Vec<Passage>,
    pub task: String,
    pub hint: Option<String>,
    pub answer: Code,
    /// Decides instead of the answer's value, for a task such as drawing a plot.
    pub check: Option<Code>,
    /// Likely wrong answers, each with its feedback.
    pub mistakes: Vec<(Code, String)>,
    /// Shown once the task is done.
    pub afterword: Vec<Passage>,
    span: Span,
}

pub enum Passage {
    Prose(String),
    /// Run in silence.
    Setup(Code),
    /// Shown, and run.
    Demonstration(Code),
}

#[derive(Clone, Default)]
pub struct Code {
    pub text: String,
    pub exprs: Vec<Value>,
}

impl Code {
    /// The value of the last expression.
    pub fn run(&self, r: &mut Interpreter, env: &Env) -> Result<Value> {
        self.exprs.iter().try_fold(Value::Null, |_, expr| r.eval(expr, env))
    }

    /// The variable that the last expression assigns.
    pub fn assigned(&self) -> Option<Symbol> {
        self.exprs.last()?.args_of("<-")?.first()?.value.as_symbol()
    }
}

impl Lesson {
    pub fn parse(r: &mut Interpreter, name: &str, markdown: &str) -> Result<Lesson> {
        let source = r.add_source(name, markdown);
        let mut lesson = Lesson::default();
        let (mut text, mut info) = (String::new(), String::new());
        for (event, range) in Parser::new(markdown).into_offset_iter() {
            let span = Span { source, start: range.start as u32, end: range.end as u32 };
            match event {
                Event::Text(words) => text += &words,
                Event::Code(code) => text += &format!("`{code}`"),
                Event::SoftBreak => text += " ",
                Event::HardBreak => text += "\n",
                Event::Start(Tag::Item) => text += "- ",
                Event::End(TagEnd::Item) => text += "\n",
                Event::Start(Tag::CodeBlock(kind)) => {
                    info = if let CodeBlockKind::Fenced(words) = kind { words.to_string() } else { String::new() }
                }
                Event::End(TagEnd::Heading(HeadingLevel::H1)) => lesson.title = std::mem::take(&mut text),
                Event::End(TagEnd::Heading(_)) => {
                    lesson.steps.push(Step { title: std::mem::take(&mut text), span, ..Step::default() })
                }
                Event::End(TagEnd::Paragraph | TagEnd::List(_)) => {
                    lesson.add_prose(std::mem::take(&mut text).trim_end())
                }
                Event::End(TagEnd::CodeBlock) => {
                    let code = std::mem::take(&mut text);
                    // Blank lines stand in for what comes before, so that errors name the file's own lines.
                    let padded = "\n".repeat(markdown[..range.start].matches('\n').count() + 1) + &code;
                    let exprs = syntax::parse(&padded, r.add_source(name, &padded))?
                        .iter()
                        .map(Value::from_syntax)
                        .collect::<Result<_>>()?;
                    lesson.add_code(&info, Code { text: code, exprs }).map_err(|error| error.at(span))?;
                }
                _ => {}
            }
        }
        let start = Span { source, start: 0, end: 0 };
        match lesson.steps.iter().find(|step| step.task.is_empty() || step.answer.exprs.is_empty()) {
            _ if lesson.title.is_empty() => Err(error!("a lesson must start with a title, as in `# Means`").at(start)),
            _ if lesson.steps.is_empty() => {
                Err(error!("a lesson needs at least one step, each under a `##` heading").at(start))
            }
            Some(step) if step.task.is_empty() => {
                Err(error!("this step has no paragraph that starts with `Task:`").at(step.span))
            }
            Some(step) => Err(error!("this step has no code block marked `r answer`").at(step.span)),
            None => Ok(lesson),
        }
    }

    fn add_prose(&mut self, text: &str) {
        match (self.steps.last_mut(), text.split_once(": ")) {
            _ if text.is_empty() => {}
            (Some(step), Some(("Task", task))) => step.task = task.to_owned(),
            (Some(step), Some(("Hint", hint))) => step.hint = Some(hint.to_owned()),
            _ => self.passages().push(Passage::Prose(text.to_owned())),
        }
    }

    fn add_code(&mut self, info: &str, code: Code) -> Result<()> {
        match (info.split_whitespace().nth(1).unwrap_or_default(), self.steps.last_mut()) {
            ("", _) => self.passages().push(Passage::Demonstration(code)),
            ("setup", _) => self.passages().push(Passage::Setup(code)),
            ("answer", Some(step)) => step.answer = code,
            ("check", Some(step)) => step.check = Some(code),
            ("wrong", Some(step)) => {
                let feedback =
                    code.text.lines().filter_map(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
                ensure!(!feedback.is_empty(), "a wrong answer needs its feedback, in a line that starts with `# `");
                step.mistakes.push((code, feedback));
            }
            (role @ ("answer" | "check" | "wrong"), None) => {
                bail!("a block marked `{role}` must be inside a step, under a `##` heading")
            }
            (role, _) => bail!("a code block is marked `setup`, `answer`, `wrong`, `check` or nothing, not `{role}`"),
        }
        Ok(())
    }

    /// Where the next passage belongs.
    fn passages(&mut self) -> &mut Vec<Passage> {
        match self.steps.last_mut() {
            None => &mut self.introduction,
            Some(step) if step.task.is_empty() => &mut step.explanation,
            Some(step) => &mut step.afterword,
        }
    }

    /// Makes again the variables of the first `done` steps, for a student who comes back to the lesson.
    pub fn replay(&self, r: &mut Interpreter, done: usize, variables: &Env) -> Result<()> {
        fn assignments(passages: &[Passage]) -> impl Iterator<Item = &Code> {
            passages.iter().filter_map(|passage| match passage {
                Passage::Setup(code) => Some(code),
                Passage::Demonstration(code) => {
                    code.exprs.iter().any(|expr| expr.args_of("<-").is_some()).then_some(code)
                }
                Passage::Prose(_) => None,
            })
        }
        let of_steps = self.steps[..done].iter().flat_map(|step| {
            assignments(&step.explanation)
                .chain(step.answer.assigned().map(|_| &step.answer))
                .chain(assignments(&step.afterword))
        });
        assignments(&self.introduction)
            .filter(|_| done > 0)
            .chain(of_steps)
            .try_for_each(|code| code.run(r, variables).map(drop))
    }
}
