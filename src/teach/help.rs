//! Help pages and the function reference, both made from the builtins' declarations.

use super::diagnosis::spelling::nearest;
use super::paint::prose_width;
use super::{Colour, Painter};
use crate::display::text::{pad, widest, wrap};
use crate::eval::{Builtin, RunOptions, Stream, Subject};
use crate::library::datasets::Dataset;
use crate::library::prelude::*;

builtins! {
    /// Explains a function or a data set. `?mean` is short for `help(mean)`.
    ///
    /// > help(sd)
    "help(topic, package = NULL)" => |r: &mut Interpreter, topic: Lazy, _: Lazy| help(r, topic.expr()), invisible;

    /// Shows help: `?mean` on one function, and `??median` on everything that mentions a word.
    ///
    /// > ?sd
    "`?`(topic)" => question_mark, invisible;

    /// Lists the functions whose help mentions a word. `??word` is short for it.
    ///
    /// > help.search("correlation")
    "help.search(pattern)" => |r: &mut Interpreter, word: Str| search(r, &word), invisible;

    /// Runs the example on a function's help page.
    ///
    /// > example(sd)
    "example(topic)" => example, invisible;

    /// The names of the functions and variables that match a pattern.
    ///
    /// > apropos("^cor")
    "apropos(what, ignore.case = TRUE)" => apropos;
}

const OVERVIEW: &str = "\
?mean          what a function does, with an example
??median       every function whose help mentions a word
example(lm)    runs a function's example
data()         the built-in data sets; ?faithful describes one
explain(fit)   what a model, a correlation or a test means, in words
learn()        guided lessons
";

/// A builtin's help text, taken apart.
struct Page {
    builtin: &'static Builtin,
    description: String,
    arguments: Vec<(&'static str, String)>,
}

impl Page {
    fn of(builtin: &'static Builtin) -> Page {
        let mut page = Page { builtin, description: String::new(), arguments: Vec::new() };
        let prose = builtin
            .help
            .lines()
            .take_while(|line| !line.starts_with(" > "))
            .map(str::trim)
            .filter(|line| !line.is_empty());
        for line in prose {
            match (line.strip_prefix("- ").and_then(|item| item.split_once(": ")), page.arguments.last_mut()) {
                (Some((name, meaning)), _) => page.arguments.push((name, meaning.to_owned())),
                (None, Some((_, meaning))) => meaning.extend([" ", line]),
                (None, None) => page.description.extend([if page.description.is_empty() { "" } else { " " }, line]),
            }
        }
        page
    }

    fn first_sentence(&self) -> &str {
        self.description.split_inclusive(". ").next().unwrap_or_default().trim_end()
    }

    /// What else there is to say, a sentence each.
    fn remarks(&self) -> impl Iterator<Item = String> {
        let listed = |opening: &str, names: Vec<&str>| {
            (!names.is_empty()).then(|| format!("{opening} `{}`.", names.join("`, `")))
        };
        listed("Also called", self.builtin.names().skip(1).collect())
            .into_iter()
            .chain(listed("Not supported:", self.builtin.refused().collect()))
    }

    fn text(&self, painter: Painter, width: usize) -> String {
        let mut report = Report::default();
        report.lines(wrap(self.builtin.signature, width, 0, 4).iter().map(|line| painter.paint(line, Colour::Bold)));
        report.line("").lines(wrap(&self.description, width, 0, 0));
        let margin = widest(self.arguments.iter().map(|(name, _)| name)) + 4;
        for (i, (name, meaning)) in self.arguments.iter().enumerate() {
            let meaning = wrap(meaning, width, margin, margin).join("\n");
            let name = painter.paint(&pad(name, margin - 2, Align::Left), Colour::Bold);
            report.text(if i == 0 { "\n" } else { "" }).line(format!("  {name}{}", meaning.trim_start()));
        }
        for remark in self.remarks() {
            report.line("").lines(wrap(&remark, width, 0, 0));
        }
        report.line("").line(painter.paint("Example", Colour::Bold));
        report.lines(painter.code(&self.builtin.example()).lines().map(|line| format!("  {line}")));
        report.render(crate::display::Style::R, width)
    }

    fn markdown(&self) -> String {
        let arguments: String =
            self.arguments.iter().map(|(name, meaning)| format!("- `{name}`: {meaning}\n")).collect();
        let parts = [
            format!("### `{}`\n", self.builtin.name()),
            format!("`` {} ``\n", self.builtin.signature),
            format!(
                "{}\n",
                std::iter::once(self.description.clone()).chain(self.remarks()).collect::<Vec<_>>().join(" ")
            ),
            arguments,
            format!("```r\n{}```\n", self.builtin.example()),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// One page of the function reference.
pub fn reference(subject: &Subject) -> String {
    let mut builtins: Vec<&Builtin> = subject.builtins.iter().copied().flatten().collect();
    builtins.sort_by(|a, b| crate::value::order::collate(a.name(), b.name()));
    let pages: Vec<String> = builtins.into_iter().map(|builtin| Page::of(builtin).markdown()).collect();
    format!(
        "# {}\n\n<!-- Generated from the builtins' declarations by `UPDATE=1 cargo test reference`. -->\n\n{}",
        subject.title,
        pages.join("\n")
    )
}

fn topic_name(topic: &Value) -> String {
    match topic.as_call() {
        Some(call) if call.name() == Some("::") => {
            call.args.last().map(|arg| topic_name(&arg.value)).unwrap_or_default()
        }
        Some(call) => topic_name(&call.function),
        None => topic.as_str().map_or_else(|| topic.deparsed(), str::to_owned),
    }
}

fn builtin_named(r: &Interpreter, name: &str) -> Result<&'static Builtin> {
    match Symbol::existing(name.trim_end_matches(".default")).and_then(|name| r.base.get(name)) {
        Some(Value::Builtin(id)) => Ok(r.builtin(id)),
        _ => {
            let known = r.base.names();
            let guess =
                nearest(name, known.iter().map(|name| name.as_str())).map(|guess| format!("did you mean ?{guess}"));
            Err(error!("No documentation for ‘{name}’")
                .help(guess.unwrap_or_else(|| format!("??{name} searches all the help"))))
        }
    }
}

fn question_mark(r: &mut Interpreter, topic: Lazy) -> Result<()> {
    match topic.expr().args_of("?") {
        Some([word]) => search(r, &topic_name(&word.value)),
        _ => help(r, topic.expr()),
    }
}

fn help(r: &mut Interpreter, topic: &Value) -> Result<()> {
    if topic.is_missing() {
        return r.write(OVERVIEW);
    }
    let (name, painter, width) = (topic_name(topic), Painter::of(r, Stream::Results), prose_width(r));
    if let Some(dataset) = Dataset::named(&name) {
        let paragraphs = [
            dataset.description.to_owned(),
            format!("Source: {}", dataset.source),
            format!("str({name}) and head({name}) show what it holds."),
        ];
        let text = paragraphs.map(|paragraph| wrap(&paragraph, width, 0, 0).join("\n")).join("\n\n");
        return r.write(&format!("{}\n\n{text}\n", painter.paint(&name, Colour::Bold)));
    }
    let page = Page::of(builtin_named(r, &name)?);
    r.write(&page.text(painter, width))
}

fn search(r: &mut Interpreter, word: &str) -> Result<()> {
    let wanted = word.to_lowercase();
    let mentions =
        |page: &Page| format!("{} {}", page.builtin.name(), page.description).to_lowercase().contains(&wanted);
    let found: Vec<Page> = r.all_builtins().map(|(_, builtin)| Page::of(builtin)).filter(mentions).collect();
    let (margin, width) = (widest(found.iter().map(|page| page.builtin.name())) + 2, prose_width(r));
    let entry = |page: &Page| {
        pad(page.builtin.name(), margin, Align::Left)
            + wrap(page.first_sentence(), width, margin, margin).join("\n").trim_start()
    };
    if found.is_empty() {
        r.write(&format!("No help page mentions ‘{word}’.\n"))
    } else {
        r.show(Report::default().lines(found.iter().map(entry)))
    }
}

fn example(r: &mut Interpreter, topic: Lazy) -> Result<()> {
    let code = builtin_named(r, &topic_name(topic.expr()))?.example();
    // The example's variables must not overwrite the user's.
    let scratch = Env::new(r.global.parent());
    r.run_source_in(&scratch, "example", &code, RunOptions { echoes: true, ..RunOptions::default() });
    Ok(())
}

fn apropos(r: &mut Interpreter, pattern: Value, ignores_case: bool) -> Result<Value> {
    let names = Value::texts(r.global.ancestry().flat_map(|env| env.names()));
    let found = r.call_base(
        "grep",
        vec![pattern.into(), names.into(), Arg::named("ignore.case", ignores_case), Arg::named("value", true)],
    )?;
    r.call_on("sort", &found)
}
