//! Opening, choosing and closing devices from R code.

use super::args::Args;
use super::device::{self, Device, Devices, FileFormat, NULL_DEVICE, Output};
use crate::graphics::canvas::Paper;
use crate::graphics::geometry::point;
use crate::graphics::render::raster::MAX_PIXELS;
use crate::graphics::{CENTIMETRES_PER_INCH, Colour, POINTS_PER_INCH, Point};
use crate::library::prelude::*;

builtins! {
    /// Sends the plots that follow to a PNG file, until `dev.off()`.
    ///
    /// - res: pixels per inch. For a sharp picture use `units = "in", res = 300`.
    ///
    /// > png(tempfile(fileext = ".png"), width = 600, height = 400)
    /// > plot(cars)
    /// > dev.off()
    "png(filename = \"Rplot%03d.png\", width = 480, height = 480, units = \"px\", pointsize = 12, bg = \"white\", \
        res = NA, ..., type = \"cairo\", antialias = \"default\")"
        => |r: &mut Interpreter, args: Args| open_raster(r, "png", &args), invisible, refuses("antialias");

    /// Sends the plots that follow to a JPEG file, until `dev.off()`.
    ///
    /// > jpeg(tempfile(fileext = ".jpg"))
    /// > plot(cars)
    /// > dev.off()
    "jpeg(filename = \"Rplot%03d.jpeg\", width = 480, height = 480, units = \"px\", pointsize = 12, quality = 75, \
        bg = \"white\", res = NA, ..., type = \"cairo\", antialias = \"default\")"
        => |r: &mut Interpreter, args: Args| open_raster(r, "jpeg", &args), invisible, refuses("antialias");

    /// Sends the plots that follow to an SVG file, until `dev.off()`. Its size is in inches.
    ///
    /// > svg(tempfile(fileext = ".svg"), width = 6, height = 4)
    /// > plot(cars)
    /// > dev.off()
    "svg(filename = \"Rplot%03d.svg\", width = 7, height = 7, pointsize = 12, onefile = FALSE, family = \"sans\", \
        bg = \"white\")" => svg, invisible, refuses("onefile");

    /// Sends the plots that follow to a PDF file, a page for each, until `dev.off()`. Its size is in inches.
    ///
    /// > pdf(tempfile(fileext = ".pdf"), width = 6, height = 4)
    /// > plot(cars)
    /// > dev.off()
    "pdf(file = \"Rplots.pdf\", width = 7, height = 7, onefile = TRUE, family = \"Helvetica\", \
        title = \"R Graphics Output\", paper = \"special\", bg = \"transparent\", fg = \"black\", pointsize = 12, \
        useDingbats = FALSE)" => pdf, invisible, refuses("paper useDingbats"), alias("cairo_pdf");

    /// Opens a fresh device of the default kind. Its size is in inches.
    ///
    /// > dev.new(width = 6, height = 4)
    "dev.new(width = 7, height = 7, ..., noRStudioGD = FALSE)" => new_device, invisible, alias("x11 X11 windows quartz");

    /// Closes a device, which finishes its file.
    ///
    /// > plot(cars)
    /// > dev.off()
    "dev.off(which = dev.cur())" => off;

    /// Closes every device.
    ///
    /// > graphics.off()
    "graphics.off()" => device::close_devices, invisible;

    /// The number and the name of the device that plots now go to.
    ///
    /// > dev.cur()
    "dev.cur()" => |r: &mut Interpreter| Ok(named(r, |devices| devices.current));

    /// The numbers and the names of the open devices.
    ///
    /// > dev.list()
    "dev.list()" => list;

    /// The open device after this one.
    ///
    /// > dev.next()
    "dev.next(which = dev.cur())" => |r: &mut Interpreter, which: Option<usize>| Ok(named(r, |all| all.after(which.or(all.current)?)));

    /// The open device before this one.
    ///
    /// > dev.prev()
    "dev.prev(which = dev.cur())" => |r: &mut Interpreter, which: Option<usize>| Ok(named(r, |all| all.before(which.or(all.current)?)));

    /// Makes another open device the one that plots go to.
    ///
    /// > dev.set(dev.next())
    "dev.set(which = dev.next())" => set;

    /// The width and the height of the current device.
    ///
    /// > dev.size("cm")
    "dev.size(units = c(\"in\", \"cm\", \"px\"))" => size;

    /// Opens a device and copies the current plot to it. Close it with `dev.off()`.
    ///
    /// > plot(cars)
    /// > dev.copy(png, tempfile(fileext = ".png"))
    /// > dev.off()
    "dev.copy(device, ..., which = dev.next())" => copy;

    /// Copies the current plot to a file, and closes that.
    ///
    /// > plot(cars)
    /// > dev.print(pdf, tempfile(fileext = ".pdf"))
    "dev.print(device = pdf, ...)" => print, alias("dev.copy2pdf");

    /// Whether plots are being shown to somebody at a terminal.
    ///
    /// > dev.interactive()
    "dev.interactive(orNone = FALSE)" => is_interactive;

    /// Has no effect, since rstat shows each page without waiting.
    ///
    /// > devAskNewPage(FALSE)
    "devAskNewPage(ask = NULL)" => |_: Value| Ok(false), invisible;

    /// Has no effect, since rstat shows a plot only when a command has ended.
    ///
    /// > dev.hold()
    "dev.hold(level = 1L)" => |_: i32| Ok(0), invisible, alias("dev.flush");
}

#[derive(Clone, Copy)]
enum Unit {
    Inches,
    Centimetres,
    Pixels,
    Millimetres,
}

choices!(Unit { "in" => Inches, "cm" => Centimetres, "px" => Pixels, "mm" => Millimetres });

impl Unit {
    fn in_points(self, pixels_per_inch: f64) -> f64 {
        POINTS_PER_INCH / [1.0, CENTIMETRES_PER_INCH, pixels_per_inch, 10.0 * CENTIMETRES_PER_INCH][self as usize]
    }
}

pub fn check_size(size: Point, pixels_per_inch: f64) -> Result<()> {
    const LONGEST: f64 = 32_767.0;
    let Point { x, y } = size * (pixels_per_inch / POINTS_PER_INCH);
    ensure!(x >= 1.0 && y >= 1.0 && size.x > 0.0, "invalid 'width' or 'height'");
    if x.max(y).max(size.x).max(size.y) > LONGEST || x * y > MAX_PIXELS {
        let inches = size * (1.0 / POINTS_PER_INCH);
        let help = format!(
            "it would be {:.0} by {:.0} inches: the size of a PDF or an SVG is in inches, not pixels",
            inches.x, inches.y
        );
        return Err(error!("the picture is too large").help(help));
    }
    Ok(())
}

fn paper(args: &Args, size: Point, pixels_per_inch: f64) -> Result<Paper> {
    check_size(size, pixels_per_inch)?;
    let point_size: f64 = args.need("pointsize")?;
    ensure!(point_size > 0.0 && point_size.is_finite(), "invalid 'pointsize' argument");
    Ok(Paper { size, point_size, background: args.setting("bg")?.unwrap_or(Colour::WHITE), rounds_font_sizes: false })
}

fn given_size(args: &Args) -> Result<Point> {
    Ok(point(args.need("width")?, args.need("height")?))
}

/// Where a file is to go, whatever the working folder is by the time that it is written.
fn destination(r: &mut Interpreter, name: &str) -> Result<String> {
    device::numbered(name, 1)?;
    let files = r.host.files();
    let folder =
        std::path::Path::new(name).parent().and_then(|folder| folder.to_str()).filter(|folder| !folder.is_empty());
    folder
        .map_or(Ok(()), |folder| files.describe(folder).map(drop))
        .map_err(|error| device::cannot_write(name, &error))?;
    let here = files.absolute(".").ok().filter(|_| std::path::Path::new(name).is_relative() && !name.starts_with('~'));
    Ok(here.map_or(name.to_owned(), |here| format!("{}/{name}", here.replace('%', "%%"))))
}

fn open(r: &mut Interpreter, args: &Args, mut device: Device) -> Result<()> {
    let style = &mut device.canvas.style;
    style.family =
        args.setting("family")?.filter(|family| family != "sans" && family != "Helvetica").unwrap_or_default();
    style.foreground = args.setting("fg")?.unwrap_or(Colour::BLACK);
    style.colour = style.foreground;
    device::open(r, device).map(drop)
}

fn open_raster(r: &mut Interpreter, name: &'static str, args: &Args) -> Result<()> {
    let (unit, resolution) = (args.need("units")?, args.number("res")?);
    ensure!(resolution.is_some() || matches!(unit, Unit::Pixels), "'res' must be specified unless 'units = \"px\"'");
    let pixels_per_inch = resolution.unwrap_or(POINTS_PER_INCH);
    let pixel = Unit::Pixels.in_points(pixels_per_inch);
    let pixels = given_size(args)? * (unit.in_points(pixels_per_inch) / pixel);
    let paper = paper(args, point((pixels.x + 1e-9).floor(), (pixels.y + 1e-9).floor()) * pixel, pixels_per_inch)?;
    let format = match args.number("quality")? {
        Some(quality) => FileFormat::Jpeg { pixels_per_inch, quality: quality.clamp(1.0, 100.0) as u8 },
        None => FileFormat::Png { pixels_per_inch },
    };
    let pattern = destination(r, &args.need::<Str>("filename")?)?;
    open(r, args, Device::new(name, paper, Output::Files { pattern, format }))
}

fn svg(r: &mut Interpreter, args: Args) -> Result<()> {
    let paper = paper(&args, given_size(&args)? * POINTS_PER_INCH, POINTS_PER_INCH)?;
    let pattern = destination(r, &args.need::<Str>("filename")?)?;
    open(r, &args, Device::new("svg", paper, Output::Files { pattern, format: FileFormat::Svg }))
}

fn pdf(r: &mut Interpreter, args: Args) -> Result<()> {
    // A PDF has no pixels to run out of.
    let paper = Paper { rounds_font_sizes: true, ..paper(&args, given_size(&args)? * POINTS_PER_INCH, 10.0)? };
    let output = match args.get::<Str>("file")?.map(|name| destination(r, &name)).transpose()? {
        None => Output::Nowhere,
        Some(pattern) if !args.need("onefile")? => Output::Files { pattern, format: FileFormat::Pdf },
        Some(path) => {
            let title = args.need::<Str>("title")?.to_string();
            Output::Pdf { path: device::numbered(&path, 1)?, title, document: Box::default() }
        }
    };
    open(r, &args, Device::new("pdf", paper, output))
}

fn new_device(r: &mut Interpreter, args: Args) -> Result<()> {
    let size = given_size(&args)? * POINTS_PER_INCH;
    check_size(size, 100.0)?;
    device::open_default(r, Some(size)).map(drop)
}

fn named(r: &mut Interpreter, choose: impl Fn(&Devices) -> Option<usize>) -> Value {
    let devices = r.state::<Devices>();
    let chosen = choose(devices).and_then(|number| Some((devices.open.get(&number)?.name, number as i32)));
    Value::named([chosen.unwrap_or(("null device", NULL_DEVICE as i32))])
}

fn list(r: &mut Interpreter) -> Result<Option<Value>> {
    let open = &r.state::<Devices>().open;
    Ok((!open.is_empty()).then(|| Value::named(open.iter().map(|(&number, device)| (device.name, number as i32)))))
}

fn off(r: &mut Interpreter, which: Option<usize>) -> Result<Value> {
    let Some(number) = which.or(r.state::<Devices>().current).filter(|&number| number != NULL_DEVICE) else {
        return Err(error!("cannot shut down device 1 (the null device)").help("no plot and no picture file is open"));
    };
    device::close(r, number)?;
    Ok(named(r, |devices| devices.current))
}

fn set(r: &mut Interpreter, which: Option<usize>) -> Result<Value> {
    let devices = r.state::<Devices>();
    let before = which.map(|number| number.saturating_sub(1)).or(devices.current);
    match before.and_then(|number| devices.after(number)).filter(|_| which != Some(NULL_DEVICE)) {
        Some(number) => devices.current = Some(number),
        None => _ = device::open_default(r, None)?,
    }
    Ok(named(r, |devices| devices.current))
}

fn size(r: &mut Interpreter, unit: Unit) -> Result<Vec<f64>> {
    let device = device::current(r)?;
    let (size, unit) = (device.canvas.paper.size, unit.in_points(device.pixels_per_inch()));
    Ok(vec![size.x / unit, size.y / unit])
}

fn is_interactive(r: &mut Interpreter, or_none: bool) -> Result<bool> {
    let devices = r.state::<Devices>();
    let current = devices.current.and_then(|number| devices.open.get(&number));
    Ok(current.map_or(or_none, |device| matches!(device.output, Output::Terminal)) && r.host.is_interactive())
}

fn copy(r: &mut Interpreter, opener: Option<Value>, args: Dots, which: Option<usize>) -> Result<Value> {
    ensure!(r.state::<Devices>().current.is_some(), "cannot copy from the null device");
    let source = device::canvas(r)?.clone();
    match opener {
        Some(opener) => r.function(&opener).and_then(|opener| r.call(&opener, args.0))?,
        None => set(r, which)?,
    };
    device::canvas(r)?.copy_from(&source);
    Ok(named(r, |devices| devices.current))
}

fn print(r: &mut Interpreter, opener: Option<Value>, args: Dots) -> Result<Value> {
    let original = r.state::<Devices>().current;
    copy(r, opener.or(Some("pdf".into())), args, None)?;
    off(r, None)?;
    set(r, original)
}
