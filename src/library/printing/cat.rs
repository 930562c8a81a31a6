//! `cat`.

use crate::display::{logical_text, text::width};
use crate::library::files::write_text;
use crate::library::prelude::*;
use crate::value::digits::write_number;

builtins! {
    /// Writes its arguments one after another, with no quotation marks and no `[1]`. End the line with `"\n"`.
    ///
    /// - sep: what goes between the pieces.
    /// - fill: `TRUE`, or a width, to break long lines and end the last.
    ///
    /// > cat("The mean is", mean(1:10), "\n")
    "cat(..., file = \"\", sep = \" \", fill = FALSE, labels = NULL, append = FALSE)" => cat, invisible;
}

fn cat(
    r: &mut Interpreter,
    arguments: Dots,
    file: Value,
    separators: Value,
    fill: Value,
    labels: Texts,
    append: bool,
) -> Result<()> {
    let Some(separators) = separators.slice::<Str>() else { bail!("invalid 'sep' specification") };
    let line_width = line_width(r, &fill)?;
    let digits = r.options.digits();
    let mut writer = Writer { separators, labels: &labels, line_width, digits, ..Writer::default() };
    let outcome = arguments.values().enumerate().try_for_each(|(i, argument)| writer.argument(i, argument));
    if outcome.is_ok() && (line_width.is_some() || separators.iter().any(|separator| separator.contains('\n'))) {
        writer.out.push('\n');
    }
    write_text(r, &file, &writer.out, append)?;
    outcome
}

fn line_width(r: &Interpreter, fill: &Value) -> Result<Option<usize>> {
    Ok(match (fill.kind(), fill.as_f64()) {
        (Kind::Logical, Some(_)) => fill.is_true().then(|| r.options.width()),
        (_, Some(columns @ 1.0..)) => Some(columns as usize),
        (_, Some(_)) => {
            warn("non-positive 'fill' argument will be ignored");
            None
        }
        (_, None) => bail!("invalid 'fill' argument"),
    })
}

#[derive(Default)]
struct Writer<'a> {
    separators: &'a [Str],
    labels: &'a [Str],
    line_width: Option<usize>,
    digits: usize,
    out: String,
    separators_written: usize,
    lines_begun: usize,
    columns_used: usize,
}

impl<'a> Writer<'a> {
    fn argument(&mut self, position: usize, argument: &Value) -> Result<()> {
        if position > 0 && !argument.is_null() {
            self.separate();
        }
        if !argument.is_atomic() && !argument.is_empty() && argument.as_symbol().is_none() {
            return Err(cannot_handle(position, argument));
        }
        for i in 0..argument.len() {
            if i > 0 {
                self.separate();
            }
            let start = self.out.len();
            self.element(argument, i);
            if let Some(line_width) = self.line_width {
                self.fill_line(start, line_width);
            }
        }
        Ok(())
    }

    fn element(&mut self, vector: &Value, i: usize) {
        match vector.view() {
            View::Logical(xs) => self.out += logical_text(xs[i]),
            View::Integer(xs) if xs[i].is_na() => self.out += "NA",
            View::Integer(xs) => self.out += itoa::Buffer::new().format(xs[i]),
            View::Double(xs) => write_number(&mut self.out, xs[i], self.digits),
            View::Character(xs) => self.out += &xs[i],
            View::List(names) => self.out += &names[i].deparsed(),
        }
    }

    fn separator(&self) -> &'a str {
        self.separators.get(self.separators_written % self.separators.len().max(1)).map_or("", Str::as_str)
    }

    fn separate(&mut self) {
        self.out += self.separator();
        self.separators_written += 1;
    }

    /// Moves the element that was written from `start` to a new line if it does not fit on this one.
    fn fill_line(&mut self, start: usize, line_width: usize) {
        let needed = width(&self.out[start..]) + width(self.separator());
        if self.lines_begun == 0 || self.columns_used + needed > line_width {
            let label = self.labels.get(self.lines_begun % self.labels.len().max(1));
            let label = label.map_or(String::new(), |label| format!("{label} "));
            self.out.insert_str(start, &label);
            if self.lines_begun > 0 {
                self.out.insert(start, '\n');
            }
            self.lines_begun += 1;
            self.columns_used = width(&label);
        }
        self.columns_used += needed;
    }
}

fn cannot_handle(position: usize, argument: &Value) -> Error {
    let error = error!("argument {} (type '{}') cannot be handled by 'cat'", position + 1, argument.kind().name());
    match argument {
        _ if argument.is_function() => error.help("this is a function: call it, with its arguments in parentheses"),
        _ if argument.is_frame() => error.help("`cat` writes plain vectors; `print` shows a data frame"),
        _ if argument.is_list() => error.help("`cat` writes plain vectors: `unlist` the list, or `print` it"),
        _ => error.help("`cat` writes plain vectors; `print` shows anything"),
    }
}
