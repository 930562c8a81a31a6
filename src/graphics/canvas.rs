//! The state of one device: its parameters, its coordinates and the page being drawn.

use super::font::{Family, Font};
use super::geometry::point;
use super::label::Lettering;
use super::regions::{Arrangement, Regions};
use super::scale::Scale;
use super::style::{Style, TextStyle};
use super::{Colour, Page, PlotError, Point, Rect, Side};

/// The height of a line of text, and the width of a typical character, in ems.
pub const CHARACTER_SIZE: Point = point(0.9, 1.2);

/// What a device is opened with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub size: Point,
    pub point_size: f64,
    pub background: Colour,
    /// R's PDF device has fonts only in whole points, and the sizes of legends follow from that.
    pub rounds_font_sizes: bool,
}

#[derive(Clone, Debug)]
pub struct Canvas {
    pub paper: Paper,
    pub style: Style,
    pub arrangement: Arrangement,
    pub regions: Regions,
    pub x: Scale,
    pub y: Scale,
    /// `par("new")`: whether the next plot goes on top of this one.
    pub overlays: bool,
    /// What `clip` has asked for, until the next plot.
    pub custom_clip: Option<Rect>,
    pub page: Option<Page>,
    pub(super) current_clip: Option<Rect>,
}

impl Canvas {
    pub fn new(paper: Paper) -> Canvas {
        let arrangement = Arrangement::default();
        Canvas {
            paper,
            style: Style::new(paper.point_size, paper.background),
            regions: arrangement.regions(Rect::sized(paper.size), paper.point_size * CHARACTER_SIZE.y),
            arrangement,
            x: Scale::default(),
            y: Scale::default(),
            overlays: false,
            custom_clip: None,
            page: None,
            current_clip: None,
        }
    }

    /// The room that a typical character takes at the current `cex`.
    pub fn character_size(&self) -> Point {
        CHARACTER_SIZE * (self.paper.point_size * self.style.scale)
    }

    /// Works out the regions, after a change to the arrangement.
    pub fn rearrange(&mut self) {
        self.regions = self.arrangement.regions(Rect::sized(self.paper.size), self.character_size().y);
    }

    pub fn next_plot_starts_page(&self) -> bool {
        let is_last = self.arrangement.current_figure >= self.arrangement.layout.figure_count();
        self.page.is_none() || (is_last && !self.overlays)
    }

    /// Moves to the next figure, and gives the page that this finishes, if it finishes one.
    /// The figure may have no room for a plot, which [`Regions::check`] tells.
    pub fn advance(&mut self) -> Option<Page> {
        let starts_page = self.next_plot_starts_page();
        if !self.overlays {
            self.arrangement.current_figure = if starts_page { 1 } else { self.arrangement.current_figure + 1 };
        }
        self.rearrange();
        self.x = Scale::covering([0.0, 1.0], false, self.style.x.padding, self.style.intervals[0]);
        self.y = Scale::covering([0.0, 1.0], false, self.style.y.padding, self.style.intervals[1]);
        (self.custom_clip, self.current_clip) = (None, None);
        let blank = Page { size: self.paper.size, background: self.style.background, items: Vec::new() };
        if starts_page { self.page.replace(blank) } else { None }
    }

    /// Takes over another device's plot, stretched to this paper.
    pub fn copy_from(&mut self, source: &Canvas) {
        let stretch = point(self.paper.size.x / source.paper.size.x, self.paper.size.y / source.paper.size.y);
        *self = Canvas { paper: self.paper, current_clip: None, custom_clip: None, ..source.clone() };
        let regions =
            [&mut self.regions.inner, &mut self.regions.figure, &mut self.regions.plot, &mut self.regions.device];
        regions.into_iter().for_each(|region| *region = region.stretched(stretch));
        if let Some(page) = &mut self.page {
            page.size = self.paper.size;
            page.background = if page.background.is_visible() { page.background } else { self.paper.background };
            page.items.iter_mut().for_each(|item| item.stretch(stretch));
        }
    }

    pub fn check(&self) -> Result<(), PlotError> {
        if self.page.is_some() { self.regions.check() } else { Err(PlotError::NoPlot) }
    }

    /// The scale that runs along one side.
    pub fn scale(&self, side: Side) -> Scale {
        if side.is_horizontal() { self.x } else { self.y }
    }

    /// Where on the page the user's coordinates are.
    #[inline]
    pub fn locate(&self, user: Point) -> Point {
        self.regions.plot.at(point(self.x.fraction(user.x), self.y.fraction(user.y)))
    }

    /// The x or, for an upright side, the y on the page of a value on that side's scale.
    pub fn locate_along(&self, side: Side, value: f64) -> f64 {
        let [start, end] = self.regions.plot.span(side);
        start + self.scale(side).fraction(value) * (end - start)
    }

    pub fn user_coordinates(&self, on_page: Point) -> Point {
        let fraction = self.regions.plot.fraction_at(on_page);
        point(self.x.value_at(fraction.x), self.y.value_at(fraction.y))
    }

    /// A width and a height on the page, in the units of `par("usr")`.
    pub fn user_size(&self, size: Point) -> Point {
        let plot = self.regions.plot;
        point(size.x / plot.width() * self.x.length(), size.y / plot.height() * self.y.length())
    }

    pub fn lettering(&self, style: &Style, text: TextStyle) -> Lettering {
        let exact = style.point_size * style.scale * text.scale;
        Lettering {
            font: Font::numbered(Family::nearest(&style.family), text.font),
            size: if self.paper.rounds_font_sizes { exact.round() } else { exact },
            colour: text.colour,
            leading: exact * CHARACTER_SIZE.y * style.line_spacing,
        }
    }
}
