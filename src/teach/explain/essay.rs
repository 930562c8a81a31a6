//! An explanation as it is written: headings, paragraphs and lines of working.

use crate::display::text::wrap;
use crate::display::{Report, format_number};
use crate::eval::{Interpreter, Stream};
use crate::teach::paint::{printable, prose_width};
use crate::teach::{Colour, Painter};

const INDENT: usize = 2;
/// The usual significance level.
pub const ALPHA: f64 = 0.05;

pub struct Essay {
    pub report: Report,
    painter: Painter,
    width: usize,
}

impl Essay {
    pub fn new(r: &mut Interpreter) -> Essay {
        Essay { report: Report::default(), painter: Painter::of(r, Stream::Results), width: prose_width(r) }
    }

    pub fn heading(&mut self, title: &str) -> &mut Essay {
        if !self.report.blocks.is_empty() {
            self.report.line("");
        }
        self.report.line(self.painter.paint(&printable(title), Colour::Bold));
        self
    }

    pub fn say(&mut self, paragraph: impl AsRef<str>) -> &mut Essay {
        self.report.lines(wrap(&printable(paragraph.as_ref()), self.width, INDENT, INDENT));
        self
    }

    pub fn point(&mut self, item: impl AsRef<str>) -> &mut Essay {
        self.report.lines(wrap(&format!("- {}", printable(item.as_ref())), self.width, INDENT, INDENT + 2));
        self
    }

    pub fn working(&mut self, line: impl AsRef<str>) -> &mut Essay {
        let lines = wrap(&printable(line.as_ref()), self.width, 2 * INDENT, 3 * INDENT);
        self.report.lines(lines.iter().map(|line| self.painter.paint(line, Colour::Cyan)));
        self
    }
}

/// A number to four significant digits.
pub fn shown(x: f64) -> String {
    format_number(x, 4)
}

/// The same, in brackets if it is negative, for the right of an operator.
pub fn operand(x: f64) -> String {
    if x < 0.0 { format!("({})", shown(x)) } else { shown(x) }
}

/// `+ 2.5` or `− 2.5`
pub fn signed(x: f64) -> String {
    format!("{} {}", if x < 0.0 { '−' } else { '+' }, shown(x.abs()))
}

/// `2.5 higher` or `2.5 lower`
pub fn change(x: f64) -> String {
    format!("{} {}", shown(x.abs()), if x < 0.0 { "lower" } else { "higher" })
}

pub fn percent(share: f64) -> String {
    format!("{}%", format_number(100.0 * share, 3))
}

/// `p = 0.031` or `p < 0.0001`
pub fn p_value(p: f64) -> String {
    if p < 1e-4 { "p < 0.0001".into() } else { format!("p = {}", format_number(p, 3)) }
}

/// What a p-value does and does not say about the null hypothesis, ending with `alternative`.
pub fn verdict(essay: &mut Essay, p: f64, alternative: &str) {
    if p.is_nan() {
        essay.say("These data give no p-value, so the test says nothing either way.");
        return;
    }
    let how_often =
        if p < 1e-4 { "fewer than 1 in 10,000 samples".to_owned() } else { format!("about {} of samples", percent(p)) };
    essay.say(format!(
        "{}. If the null hypothesis were true, {how_often} would give a result at least as extreme as this one. \
         That is not the probability that the null hypothesis is true.",
        p_value(p)
    ));
    essay.say(if p < ALPHA {
        format!(
            "At the 5% level, reject it: the data are evidence that {alternative}. A small \
             p-value does not say that the effect is large or important."
        )
    } else {
        format!(
            "At the 5% level, do not reject it: the data are not convincing evidence that \
             {alternative}. That does not show the null hypothesis to be true, since a real \
             effect can be missed, above all in a small sample."
        )
    });
}

/// What a confidence level means.
pub fn confidence(level: f64) -> String {
    format!(
        "The {0} describes the method: of all the samples that might have been drawn, {0} would give an interval that holds the true value. \
         This one either does or does not, and it is not a range for single observations.",
        percent(level)
    )
}
