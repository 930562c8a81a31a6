//! `str`: the structure of any value, a line for each part.

mod vector;

use super::format::checked_digits;
use crate::display::deeper;
use crate::display::text::{cut, justify, width, wrap};
use crate::library::prelude::*;
use crate::syntax::deparse::DEFAULT_CUTOFF;
use crate::value::deparse::{self, Detail};
use std::fmt::Write;

builtins! {
    /// Shows what a value is made of: its type, its size and its first few elements. For a data
    /// frame, that is a line for each column.
    ///
    /// - max.level: how deep to go into lists within lists.
    /// - give.attr: `FALSE` to leave out attributes.
    ///
    /// > str(data.frame(id = 1:3, group = factor(c("a", "b", "a"))))
    "str(object, max.level = NA, vec.len = 4L, digits.d = 3L, nchar.max = 128, give.attr = TRUE, drop.deparse.attr = TRUE, give.head = TRUE, give.length = give.head, width = getOption(\"width\"), nest.lev = 0, indent.str, comp.str = \"$ \", no.list = FALSE, envir, strict.width = c(\"no\", \"cut\", \"wrap\"), formatNum, list.len = 99L, deparse.lines = NULL, ...)"
        => str, generic, invisible, ignores_dots, refuses("drop.deparse.attr envir formatNum deparse.lines");

    /// Lists the variables, each with its structure.
    ///
    /// > marks <- c(71, 64)
    /// > ls.str()
    "ls.str(pos = -1, name, envir, all.names = FALSE, pattern, mode = \"any\")" => ls_str, refuses("name");

    /// Prints the result of `ls.str`.
    ///
    /// > print(ls.str())
    "print.ls_str(x, max.level = 1, give.attr = FALSE, ...)" => print_ls_str, invisible;
}

/// What is done with a line that is too long.
#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    Kept,
    Cut,
    Wrapped,
}

choices!(Overflow { "no" => Kept, "cut" => Cut, "wrap" => Wrapped });

/// Where in the whole a part stands.
#[derive(Clone)]
struct Position {
    level: usize,
    indent: String,
    /// The unit in which the number of elements to show is reckoned. At the top, text fills the line instead.
    elements: Option<f64>,
    /// Whether to show lengths, which the columns of a data frame do only when told.
    shows_length: Option<bool>,
}

impl Position {
    const USUAL_ELEMENTS: f64 = 4.0;

    fn inner(&self) -> Result<Position> {
        Ok(Position {
            level: deeper(self.level)?,
            indent: format!("{} ..", self.indent),
            elements: self.elements.or(Some(Position::USUAL_ELEMENTS)),
            shows_length: self.shows_length.or(Some(true)),
        })
    }
}

struct Describer<'a> {
    r: &'a mut Interpreter,
    out: String,
    deepest: f64,
    digits: usize,
    longest_text: usize,
    shows_attributes: bool,
    shows_type: bool,
    width: usize,
    bullet: Str,
    hides_heading: bool,
    most_items: usize,
}

fn str(
    r: &mut Interpreter,
    x: Value,
    deepest: f64,
    Explicit(elements): Explicit<f64>,
    digits: i32,
    longest_text: usize,
    shows_attributes: bool,
    shows_type: bool,
    shows_length: Option<bool>,
    width: Option<usize>,
    level: usize,
    indent: Option<Str>,
    bullet: Str,
    hides_heading: bool,
    overflow: Overflow,
    most_items: f64,
) -> Result<()> {
    let (width, digits) = (width.unwrap_or(r.options.width()), checked_digits(digits)?);
    let indent = indent.map_or_else(|| format!(" {}", ".. ".repeat(level.min(width))), |indent| indent.to_string());
    let (out, most_items) = (String::new(), most_items as usize);
    let mut describer = Describer {
        r,
        out,
        deepest,
        digits,
        longest_text,
        shows_attributes,
        shows_type,
        width,
        bullet,
        hides_heading,
        most_items,
    };
    describer.value(&x, &Position { level, indent, elements, shows_length })?;
    let text = describer.out;
    let fit = |line: &str| match overflow {
        Overflow::Wrapped if self::width(line) > width || line.starts_with(' ') => {
            wrap(line, width, 0, 3).join("\n") + "\n"
        }
        Overflow::Cut if self::width(line) > width => {
            let start = cut(line, width.saturating_sub(2));
            let is_inside_text = start.matches('"').count() % 2 == 1;
            if is_inside_text {
                format!("{}\"..\n", cut(start, width.saturating_sub(3)))
            } else {
                format!("{start}..\n")
            }
        }
        _ => format!("{line}\n"),
    };
    r.write(&text.lines().map(fit).collect::<String>())
}

impl Describer<'_> {
    fn value(&mut self, x: &Value, at: &Position) -> Result<()> {
        self.r.step()?;
        let told: &[&str] = match x.kind() {
            Kind::Null => return self.line(format_args!(" NULL")),
            _ if x.inherits("POSIXt") || (x.inherits("Date") && !x.is_empty()) => return self.times(x, at),
            _ if x.is_atomic() => self.vector(x, at)?,
            Kind::List => self.list(x, at)?,
            Kind::Closure | Kind::Builtin => self.function(x, at)?,
            _ => return self.language(x, at),
        };
        self.attributes(x, told, at)
    }

    /// A part of a value, by the user's own method if it has one.
    fn part(&mut self, x: &Value, at: &Position) -> Result<()> {
        let Some(method) = self.r.method_for("str", x, &self.r.caller())? else { return self.value(x, at) };
        let place = [Arg::named("nest.lev", at.level), Arg::named("indent.str", at.indent.as_str())];
        let args = std::iter::once(x.clone().into()).chain(place).collect();
        self.out += &self.r.capture(|r| r.call(&method, args))?.0;
        Ok(())
    }

    fn line(&mut self, text: std::fmt::Arguments) -> Result<()> {
        _ = writeln!(self.out, "{text}");
        Ok(())
    }

    /// Like the other describers, it gives the attributes that it has told of already.
    fn list(&mut self, list: &Value, at: &Position) -> Result<&'static [&'static str]> {
        let frame = Frame::view(list);
        match frame {
            _ if self.hides_heading && at.level == 0 => {}
            Some(frame) => self.out += &frame_heading(frame),
            None if !list.is_empty() => self.line(format_args!("List of {}", list.len()))?,
            None => self.out += if list.names().is_some() { " Named list()\n" } else { " list()\n" },
        }
        let is_too_deep = at.level as f64 >= self.deepest;
        if !is_too_deep {
            let shows_length = at.shows_length.or(Some(frame.is_none()));
            self.items(list, &at.indent, &Position { shows_length, ..at.inner()? })?;
        }
        Ok(if frame.is_some() { &["names", "row.names", "class"] } else { &["names"] })
    }

    fn items(&mut self, list: &Value, indent: &str, inner: &Position) -> Result<()> {
        let names = justify(list.names().unwrap_or_default(), Align::Left);
        let bullet = if inner.level > 1 { "$ ".into() } else { self.bullet.clone() };
        for (i, item) in list.items().iter().enumerate().take(self.most_items) {
            _ = write!(self.out, "{indent}{bullet}{}:", names.get(i).map_or("", String::as_str));
            self.part(item, inner)?;
        }
        if list.len() > self.most_items {
            self.line(format_args!("{indent} [list output truncated]"))?;
        }
        Ok(())
    }

    fn function(&mut self, function: &Value, at: &Position) -> Result<&'static [&'static str]> {
        let mut lines = self.r.call_on("args", function)?.deparsed_lines();
        lines.pop();
        let separator = format!("\n{}", " ".repeat(at.level.saturating_sub(1)));
        self.line(format_args!("{} ", lines.join(&separator)))?;
        Ok(&[])
    }

    fn language(&mut self, x: &Value, at: &Position) -> Result<()> {
        let classes: Vec<String> = x.explicit_class().iter().map(|class| format!("'{class}'")).collect();
        match classes.len() {
            0 => {}
            count => _ = write!(self.out, "Class{} {} ", if count > 1 { "es" } else { "" }, classes.join(", ")),
        }
        let code = self.code(x);
        match x {
            Value::Env(env) => self.line(format_args!("{env} "))?,
            _ if x.kind() == Kind::Symbol => self.line(format_args!(" symbol {code}"))?,
            _ if x.kind() == Kind::Expression => self.line(format_args!("  {code}"))?,
            _ if x.args_of("(").is_some() => self.line(format_args!(" language, mode \"(\": {code}"))?,
            _ => self.line(format_args!(" language {code}"))?,
        }
        let indent = if classes.is_empty() { at.indent.clone() } else { at.inner()?.indent };
        self.attributes(x, &["class", "names"], &Position { indent, ..at.clone() })
    }

    fn code(&self, x: &Value) -> String {
        let lines = deparse::lines(x, Detail::Full, DEFAULT_CUTOFF);
        let code = match &lines[..] {
            [_, statements @ .., _] if x.args_of("{").is_some() => {
                format!("{{  {} }}", statements.iter().map(|line| line.trim()).collect::<Vec<_>>().join("; "))
            }
            _ => lines.join(" "),
        };
        self.truncated(code, "| __truncated__")
    }

    fn truncated(&self, text: String, ending: &str) -> String {
        if width(&text) <= self.longest_text {
            return text;
        }
        [cut(&text, self.longest_text.saturating_sub(ending.len())), ending].concat()
    }

    fn attributes(&mut self, x: &Value, told: &[&str], at: &Position) -> Result<()> {
        let (inner, are_shown) = (Position { shows_length: Some(true), ..at.inner()? }, self.shows_attributes);
        for (name, attribute) in x.attrs().filter(|(name, _)| are_shown && !told.contains(name)) {
            _ = write!(self.out, "{}- attr(*, \"{name}\")=", at.indent);
            self.part(attribute, &inner)?;
        }
        Ok(())
    }
}

fn frame_heading(frame: Frame) -> String {
    let others = frame.value.explicit_class().iter().filter(|&class| class != "data.frame");
    let others: Vec<String> = others.map(|class| format!("‘{class}’")).collect();
    let classes = if others.is_empty() { String::new() } else { format!("Classes {} and ", others.join(", ")) };
    let variables = match frame.columns.len() {
        0 => "0 variables".to_owned(),
        1 => "1 variable:".to_owned(),
        count => format!("{count} variables:"),
    };
    format!("{classes}'data.frame':\t{} obs. of  {variables}\n", frame.row_count())
}

fn ls_str(
    r: &mut Interpreter,
    place: Value,
    env: Option<Env>,
    shows_all: bool,
    pattern: Option<Str>,
    mode: Str,
) -> Result<Value> {
    let env = match env {
        Some(env) => env,
        None if place.as_f64() == Some(-1.0) => r.caller(),
        None => Env::from_value(r.call_on("as.environment", &place)?, "pos")?,
    };
    let args = [Arg::named("envir", env.clone()), Arg::named("all.names", shows_all)];
    let listed =
        r.call_base("ls", args.into_iter().chain(pattern.map(|text| Arg::named("pattern", text))).collect())?;
    let mut names = Vec::new();
    for name in listed.strings()?.iter() {
        if mode == "any" || mode == r.variable(Symbol::new(name), &env)?.kind().mode() {
            names.push(name.clone());
        }
    }
    Ok(Value::from(names).with("envir", env).with("mode", mode).with_class(&["ls_str"]))
}

fn print_ls_str(r: &mut Interpreter, x: Value, deepest: Value, shows_attributes: bool, extra: Dots) -> Result<Value> {
    let env = Env::from_value(x.attr("envir").cloned().into(), "envir")?;
    for name in x.strings()?.iter() {
        r.write(&format!("{name} : "))?;
        let value = r.variable(Symbol::new(name), &env)?;
        let own = [value.into(), Arg::named("max.level", deepest.clone()), Arg::named("give.attr", shows_attributes)];
        r.call_base("str", own.into_iter().chain(extra.iter().cloned()).collect())?;
    }
    Ok(x)
}
