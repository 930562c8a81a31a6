//! The open devices, and where their finished pages go.

use crate::eval::Stream;
use crate::graphics::canvas::Paper;
use crate::graphics::geometry::point;
use crate::graphics::render::raster::Image;
use crate::graphics::render::{pdf, svg, terminal};
use crate::graphics::{Canvas, Colour, POINTS_PER_INCH, Page, Point};
use crate::library::prelude::*;
use std::collections::BTreeMap;
use std::io;

/// The number of the null device, which is current when none is open.
pub const NULL_DEVICE: usize = 1;

const MAX_DEVICES: usize = 63;

#[derive(Default)]
pub struct Devices {
    pub open: BTreeMap<usize, Device>,
    pub current: Option<usize>,
    /// The size of the default device, while pages are being collected.
    collecting: Option<Point>,
    collected: Vec<Page>,
    /// How many pictures a terminal has been given the path of.
    saved_pictures: usize,
}

pub struct Device {
    pub name: &'static str,
    pub canvas: Canvas,
    pub output: Output,
    pages_written: usize,
    /// How many items of the current page the user has seen.
    items_shown: usize,
}

pub enum Output {
    Nowhere,
    Pdf {
        path: String,
        title: String,
        document: Box<pdf::Document>,
    },
    /// A file for each page. A `%d` in the name stands for the page's number.
    Files {
        pattern: String,
        format: FileFormat,
    },
    Terminal,
    Collector,
}

#[derive(Clone, Copy)]
pub enum FileFormat {
    Png { pixels_per_inch: f64 },
    Jpeg { pixels_per_inch: f64, quality: u8 },
    Svg,
    Pdf,
}

impl Device {
    pub fn new(name: &'static str, paper: Paper, output: Output) -> Device {
        Device { name, canvas: Canvas::new(paper), output, pages_written: 0, items_shown: 0 }
    }

    pub fn pixels_per_inch(&self) -> f64 {
        match self.output {
            Output::Files {
                format: FileFormat::Png { pixels_per_inch } | FileFormat::Jpeg { pixels_per_inch, .. },
                ..
            } => pixels_per_inch,
            _ => POINTS_PER_INCH,
        }
    }

    fn deliver(&mut self, r: &mut Interpreter, page: &Page) -> Result<()> {
        self.pages_written += 1;
        let is_seen = std::mem::replace(&mut self.items_shown, page.items.len()) == page.items.len();
        match &mut self.output {
            Output::Pdf { path, document, .. } => document.add(page).map_err(|error| cannot_write(path, &error)),
            Output::Files { pattern, format } => {
                let path = numbered(pattern, self.pages_written)?;
                encode(page, *format)
                    .and_then(|bytes| r.host.files().write(&path, &bytes))
                    .map_err(|error| cannot_write(&path, &error))
            }
            Output::Terminal if !is_seen => show_at_terminal(r, page),
            Output::Collector => {
                r.state::<Devices>().collected.push(page.clone());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn close(mut self, r: &mut Interpreter) -> Result<()> {
        self.canvas.page.take().map_or(Ok(()), |page| self.deliver(r, &page))?;
        let Output::Pdf { path, title, document } = self.output else { return Ok(()) };
        document
            .finish(&title)
            .and_then(|bytes| r.host.files().write(&path, &bytes))
            .map_err(|error| cannot_write(&path, &error))
    }
}

/// Opens a device, and makes it current.
pub fn open(r: &mut Interpreter, device: Device) -> Result<usize> {
    let devices = r.state::<Devices>();
    let Some(number) = (NULL_DEVICE + 1..=MAX_DEVICES).find(|number| !devices.open.contains_key(number)) else {
        return Err(error!("too many open devices").help("close each file with dev.off() once its plot is drawn"));
    };
    devices.open.insert(number, device);
    Ok(*devices.current.insert(number))
}

/// Opens the device that a plot goes to when none is open. `size` is in points.
pub fn open_default(r: &mut Interpreter, size: Option<Point>) -> Result<usize> {
    let screen = |size| Paper { size, point_size: 12.0, background: Colour::WHITE, rounds_font_sizes: false };
    let device = if let Some(size) = r.state::<Devices>().collecting {
        Device::new("rstat", screen(size), Output::Collector)
    } else if r.host.terminal(Stream::Results).is_some() {
        Device::new("rstat", screen(size.unwrap_or(point(576.0, 432.0))), Output::Terminal)
    } else {
        let is_taken = |path: &str, devices: &Devices| {
            devices.open.values().any(|device| matches!(&device.output, Output::Pdf { path: own, .. } if own == path))
        };
        let names = std::iter::once("Rplots.pdf".to_owned()).chain((1..).map(|n| format!("Rplots{n}.pdf")));
        let path = { names }.find(|path| !is_taken(path, r.state())).unwrap_or_default();
        let paper = Paper {
            background: Colour::TRANSPARENT,
            rounds_font_sizes: true,
            ..screen(size.unwrap_or(point(504.0, 504.0)))
        };
        Device::new("pdf", paper, Output::Pdf { path, title: "R Graphics Output".into(), document: Box::default() })
    };
    open(r, device)
}

/// The current device, opened if there is none.
pub fn current(r: &mut Interpreter) -> Result<&mut Device> {
    let number = r.state::<Devices>().current.map_or_else(|| open_default(r, None), Ok)?;
    r.state::<Devices>().open.get_mut(&number).ok_or_else(|| error!("no active device"))
}

pub fn canvas(r: &mut Interpreter) -> Result<&mut Canvas> {
    Ok(&mut current(r)?.canvas)
}

/// Lends a device to work that also needs the interpreter.
fn with_device(
    r: &mut Interpreter,
    number: usize,
    work: impl FnOnce(&mut Interpreter, &mut Device) -> Result<()>,
) -> Result<()> {
    let Some(mut device) = r.state::<Devices>().open.remove(&number) else { return Ok(()) };
    let result = work(r, &mut device);
    r.state::<Devices>().open.insert(number, device);
    result
}

/// What `plot.new` does.
pub fn new_plot(r: &mut Interpreter) -> Result<()> {
    if let (Some(page), Some(number)) = (canvas(r)?.advance(), r.state::<Devices>().current) {
        with_device(r, number, |r, device| device.deliver(r, &page).map(|()| device.items_shown = 0))?;
    }
    Ok(canvas(r)?.check()?)
}

pub fn close(r: &mut Interpreter, number: usize) -> Result<()> {
    let devices = r.state::<Devices>();
    let Some(device) = devices.open.remove(&number) else { return Ok(()) };
    if devices.current == Some(number) {
        devices.current = devices.after(number);
    }
    device.close(r)
}

impl Devices {
    fn numbers(&self, wanted: fn(&Output) -> bool) -> Vec<usize> {
        self.open.iter().filter(|(_, device)| wanted(&device.output)).map(|(&number, _)| number).collect()
    }

    /// The next open device, going round.
    pub fn after(&self, number: usize) -> Option<usize> {
        self.open.range(number.saturating_add(1)..).chain(&self.open).map(|(&number, _)| number).next()
    }

    pub fn before(&self, number: usize) -> Option<usize> {
        self.open.iter().chain(self.open.range(..number)).map(|(&number, _)| number).next_back()
    }
}

/// Closes every device, which writes its file or shows its last page. For the end of a session.
pub fn close_devices(r: &mut Interpreter) -> Result<()> {
    let numbers = r.state::<Devices>().numbers(|_| true);
    let results: Vec<Result<()>> = numbers.into_iter().map(|number| close(r, number)).collect();
    results.into_iter().collect()
}

/// Shows the page in progress if anything has been added to it. For after each command at the shell.
pub fn show_changed_plots(r: &mut Interpreter) -> Result<()> {
    for number in r.state::<Devices>().numbers(|output| matches!(output, Output::Terminal)) {
        with_device(r, number, |r, device| {
            let Some(page) = device.canvas.page.take() else { return Ok(()) };
            let result = device.deliver(r, &page);
            device.canvas.page = Some(page);
            result
        })?;
    }
    Ok(())
}

/// From now on, the plots that go to no file are drawn at this size in inches, and kept.
pub fn open_collector(r: &mut Interpreter, width: f64, height: f64) -> Result<()> {
    let size = point(width, height) * POINTS_PER_INCH;
    super::files::check_size(size, 200.0)?;
    r.state::<Devices>().collecting = Some(size);
    Ok(())
}

/// How many pages have been begun for the collector, and how many items the last one has.
pub fn progress(r: &mut Interpreter) -> (usize, usize) {
    let devices = r.state::<Devices>();
    let collectors = devices.open.values().filter(|device| matches!(device.output, Output::Collector));
    let pages = devices.collected.iter().chain(collectors.filter_map(|device| device.canvas.page.as_ref()));
    pages.fold((0, 0), |(count, _), page| (count + 1, page.items.len()))
}

/// Ends the collecting, and gives the pages.
pub fn close_collector(r: &mut Interpreter) -> Result<Vec<Page>> {
    let collectors = r.state::<Devices>().numbers(|output| matches!(output, Output::Collector));
    collectors.into_iter().try_for_each(|number| close(r, number))?;
    let devices = r.state::<Devices>();
    devices.collecting = None;
    Ok(std::mem::take(&mut devices.collected))
}

fn encode(page: &Page, format: FileFormat) -> io::Result<Vec<u8>> {
    match format {
        FileFormat::Png { pixels_per_inch } => Image::of(page, pixels_per_inch)?.png(),
        FileFormat::Jpeg { pixels_per_inch, quality } => Image::of(page, pixels_per_inch)?.jpeg(quality),
        FileFormat::Svg => Ok(svg::render(page, svg::Fonts::Embedded, "p").into_bytes()),
        FileFormat::Pdf => {
            let mut document = pdf::Document::default();
            document.add(page)?;
            document.finish("R Graphics Output")
        }
    }
}

fn show_at_terminal(r: &mut Interpreter, page: &Page) -> Result<()> {
    const PIXELS_PER_INCH: f64 = 100.0;
    let image = Image::of(page, PIXELS_PER_INCH).map_err(cannot_draw)?.on_white();
    let png = image.png().map_err(cannot_draw)?;
    let Some(window) = r.host.terminal(Stream::Results) else { return Ok(()) };
    if r.host.show_image(&png, &image.rgba, image.width, image.height) {
        return Ok(());
    }
    let columns = ((page.size.x / terminal::CELL_SIZE.x) as usize * 5 / 4).min(window.columns.saturating_sub(1));
    let rows = ((page.size.y / terminal::CELL_SIZE.y) as usize).min(window.rows.max(20));
    let mut text = terminal::render(page, columns, rows, window.has_colour);
    let devices = r.state::<Devices>();
    devices.saved_pictures += 1;
    let name = format!("plot-{}.png", devices.saved_pictures);
    if let Ok(path) = r.host.temporary_folder().map(|folder| format!("{folder}/{name}"))
        && r.host.files().write(&path, &png).is_ok()
    {
        text += &format!("Picture: {path}\n");
    }
    r.write_to(Stream::Results, &text)
}

/// A file's name with the page's number in place of a `%d` or `%03d`.
pub fn numbered(pattern: &str, page: usize) -> Result<String> {
    let number = |part: &str| {
        let Some((before, rest)) = part.split_once('%') else { return Some(part.to_owned()) };
        let (digits, after) = rest.split_once(['d', 'i']).filter(|(_, after)| !after.contains('%'))?;
        let width = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
        Some(if digits.starts_with('0') {
            format!("{before}{page:0width$}{after}")
        } else {
            format!("{before}{page:width$}{after}")
        })
    };
    let parts: Option<Vec<String>> = pattern.split("%%").map(number).collect();
    let help = "a % in the name starts the page's number, as in plot%d.png: write %% for the sign itself";
    parts.map(|parts| parts.join("%")).ok_or_else(|| error!("invalid 'filename'").help(help))
}

pub fn cannot_write(path: &str, error: &io::Error) -> Error {
    error!("could not open file '{path}'").help(error.to_string())
}

fn cannot_draw(error: io::Error) -> Error {
    error!("could not draw the plot: {error}")
}
