//! Places in source text.

use std::ops::Range;

/// Which script, line of the shell or string a span lies in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourceId(pub u32);

impl SourceId {
    /// Text that the user did not write, such as the signature of a builtin.
    pub const NONE: SourceId = SourceId(0);
}

/// A range of bytes in one source. The default span is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The span, if it points into something that the user wrote.
    pub fn known(self) -> Option<Span> {
        (self.source != SourceId::NONE).then_some(self)
    }
}

/// A piece of R code and the name under which diagnostics show it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// The line and column of a byte offset, both counted from 1.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        let before = self.text.get(..offset as usize).unwrap_or(&self.text);
        let line = before.rsplit('\n').next().unwrap_or(before);
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}
