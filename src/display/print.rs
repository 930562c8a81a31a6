//! What `print.default` shows for any value.

use super::cells::label;
use super::{Align, PrintOptions, Report, array, format_cells, plain};
use crate::syntax::quote_name_if_needed;
use crate::value::{BuiltinId, Kind, Result, Value, ensure};

/// Where a value is printed to. The evaluator implements it.
pub trait Output {
    fn show(&mut self, report: &Report) -> Result<()>;
    /// Prints an item or attribute that has a class, by its S3 method.
    fn print_object(&mut self, object: &Value, options: &PrintOptions) -> Result<()>;
    /// The heading of a builtin, such as `function (x, na.rm = FALSE) `.
    fn describe_builtin(&mut self, builtin: BuiltinId) -> String;
}

pub fn print_value(output: &mut dyn Output, value: &Value, options: &PrintOptions) -> Result<()> {
    let mut printer = Printer { output, options, report: Report::default(), path: String::new(), depth: 0 };
    printer.value(value)?;
    printer.flush()
}

/// The depth of a part of a value. An environment can be its own attribute, so there must be an end.
pub fn deeper(depth: usize) -> Result<usize> {
    const DEEPEST: usize = 1000;
    ensure!(depth < DEEPEST, "cannot show a value that is nested more than {DEEPEST} levels deep");
    Ok(depth + 1)
}

struct Printer<'a> {
    output: &'a mut dyn Output,
    options: &'a PrintOptions,
    report: Report,
    /// The way to the current item, such as `$a[[2]]`.
    path: String,
    depth: usize,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Null => _ = self.report.line("NULL"),
            Value::Env(env) => _ = self.report.line(env.to_string()),
            Value::Builtin(builtin) => _ = self.report.line(self.output.describe_builtin(*builtin)),
            Value::Closure(closure) => {
                self.report.lines(value.clone().without_attributes().deparsed_lines());
                if closure.env.title().is_none() {
                    self.report.line(closure.env.to_string());
                }
            }
            _ if !value.is_vector() => _ = self.report.lines(value.deparsed_lines()),
            _ if value.kind() == Kind::Expression => {
                self.report.lines(value.clone().without_attributes().with_shape_of(value).deparsed_lines());
            }
            _ => match (value.matrix_shape(), value.dim()) {
                (Some(_), _) => array::report_matrix(&mut self.report, value, self.options),
                (_, Some([_, _, _, ..])) => array::report_slices(&mut self.report, value, self.options),
                _ if value.is_list() => self.list(value)?,
                _ => self.vector(value),
            },
        }
        self.attributes(value)
    }

    fn vector(&mut self, vector: &Value) {
        let PrintOptions { gap, width, right, .. } = *self.options;
        if vector.is_empty() {
            let kind = if vector.kind() == Kind::Double { "numeric" } else { vector.kind().name() };
            self.report.line(format!("{}{kind}(0)", if vector.attr("names").is_some() { "named " } else { "" }));
            return;
        }
        let count = self.count_shown(vector);
        let shown = if count < vector.len() { vector.take(&Vec::from_iter(0..count)) } else { vector.clone() };
        let cells = format_cells(shown.view(), self.options);
        if let Some(names) = shown.names() {
            self.report.lines(vector.axis_titles().unwrap_or_default());
            self.report.named(&names.iter().map(label).collect::<Vec<_>>(), cells, gap);
        } else {
            let align = if vector.is_character() && !right { Align::Left } else { Align::Right };
            self.report.text(plain::indexed_lines(&cells, align, gap, width));
        }
        self.tell_omitted(vector.len() - count);
    }

    fn list(&mut self, list: &Value) -> Result<()> {
        if list.is_empty() {
            self.report.line(if list.attr("names").is_some() { "named list()" } else { "list()" });
        }
        let (names, shown) = (list.names().unwrap_or_default(), self.count_shown(list));
        for (i, item) in list.items().iter().enumerate().take(shown) {
            let step = match names.get(i).map(|name| name.get()) {
                Some(None) => "$<NA>".to_owned(),
                Some(Some(name)) if !name.is_empty() => format!("${}", quote_name_if_needed(name)),
                _ => format!("[[{}]]", i + 1),
            };
            self.part(&step, item)?;
            self.report.line("");
        }
        self.tell_omitted(list.len() - shown);
        Ok(())
    }

    /// One entry over the limit is shown all the same, being shorter than the notice.
    fn count_shown(&self, vector: &Value) -> usize {
        if vector.len() > self.options.max + 1 { self.options.max } else { vector.len() }
    }

    fn tell_omitted(&mut self, count: usize) {
        if count > 0 {
            self.report.line(array::omission(&format!("{count} entries")));
        }
    }

    fn attributes(&mut self, value: &Value) -> Result<()> {
        let is_shown_already = |name: &str| match name {
            "names" => value.dim().is_none(),
            "dim" | "dimnames" | "comment" => true,
            "levels" | "class" => value.is_factor(),
            "row.names" => value.is_frame(),
            _ => false,
        };
        // The path to an attribute of an item starts afresh, unless it leads through an attribute.
        let outer = self.path.clone();
        if !outer.ends_with(')') {
            self.path.clear();
        }
        for (name, attribute) in value.attrs().filter(|(name, _)| !is_shown_already(name)) {
            self.part(&format!("attr(,\"{name}\")"), attribute)?;
        }
        self.path = outer;
        Ok(())
    }

    fn part(&mut self, step: &str, part: &Value) -> Result<()> {
        let outer = self.path.len();
        self.depth = deeper(self.depth)?;
        self.path += step;
        self.report.line(&self.path);
        if part.is_object() {
            self.flush()?;
            self.output.print_object(part, self.options)?;
        } else {
            self.value(part)?;
        }
        self.path.truncate(outer);
        self.depth -= 1;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.output.show(&Report { width: Some(self.options.width), ..std::mem::take(&mut self.report) })
    }
}
