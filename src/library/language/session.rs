//! The session: options, the command line, the user at the keyboard, and the clock.

use crate::library::prelude::*;
use crate::value::Unwind;

builtins! {
    /// Changes settings such as `digits`, `scipen` and `width`, and gives their old values.
    /// `rstat.style` chooses between `"table"` and `"r"`, and `rstat.notes = FALSE` turns notes off.
    ///
    /// > old <- options(digits = 3)
    /// > pi
    /// > options(old)
    "options(...)" => options, keeps_visibility;

    /// The value of one setting.
    ///
    /// > getOption("digits")
    "getOption(x, default = NULL)" =>
        |r: &mut Interpreter, name: Str, default| Ok(r.options.get(&name).cloned().unwrap_or(default));

    /// Ends the session. Nothing is saved.
    ///
    /// - status: the exit status that the operating system sees.
    ///
    /// > if (FALSE) quit()
    "quit(save = \"default\", status = 0, runLast = TRUE)" => quit, alias("q"), refuses("runLast");

    /// Whether somebody is typing at the shell, as opposed to a script running.
    ///
    /// > interactive()
    "interactive()" => |r: &mut Interpreter| Ok(r.host.is_interactive());

    /// The words on the command line. With `trailingOnly`, only those after the script's name.
    ///
    /// > commandArgs(trailingOnly = TRUE)
    "commandArgs(trailingOnly = FALSE)" => command_args;

    /// Asks the user for a line of text. In a script it gives `""` at once, as in R.
    ///
    /// > name <- readline("Your name: ")
    "readline(prompt = \"\")" => readline;

    /// The value of an environment variable.
    ///
    /// > Sys.getenv("NO_SUCH_VARIABLE", unset = "none")
    "Sys.getenv(x, unset = \"\", names = NA)" => getenv, refuses("names");

    /// Sets environment variables for this session. `TZ` is the time zone.
    ///
    /// > Sys.setenv(TZ = "UTC")
    "Sys.setenv(...)" => setenv, invisible;

    /// Offers a numbered choice at the shell, and gives the number that was chosen, or 0.
    ///
    /// > if (interactive()) menu(c("mean", "median"))
    "menu(choices, graphics = FALSE, title = NULL)" => menu, refuses("graphics");

    /// Says which version of rstat this is.
    ///
    /// > sessionInfo()
    "sessionInfo()" => |r: &mut Interpreter| r.print(&r.base.get(Symbol::new("R.version.string")).into()), invisible;

    /// Waits for some seconds.
    ///
    /// > Sys.sleep(0.01)
    "Sys.sleep(time)" => sleep, invisible;

    /// The seconds that have passed since this was first called. rstat measures only elapsed time,
    /// and reports it as user time too.
    ///
    /// > start <- proc.time()
    "proc.time()" =>
        |r: &mut Interpreter| { let now = r.host.now(); Ok(times(now - *r.state::<Start>().0.get_or_insert(now))) };

    /// How many seconds it takes to evaluate an expression.
    ///
    /// > timing <- system.time(for (i in 1:1000) sqrt(i))
    "system.time(expr, gcFirst = TRUE)" => system_time;

    /// Shows a timing.
    ///
    /// > text <- capture.output(print(system.time(1)))
    "print.proc_time(x, ...)" => print_times, invisible, ignores_dots;

    /// Frees memory that cycles of environments hold. There is never a need to call it.
    ///
    /// > gc()
    "gc(verbose = FALSE, reset = FALSE, full = TRUE)" =>
        |r: &mut Interpreter, _: Value, _: Value, _: Value| { r.collector.collect(); Ok(()) }, invisible;

    /// Shows at once what has been printed so far.
    ///
    /// > flush.console()
    "flush.console()" => Interpreter::flush, invisible;

    /// Runs another program, which rstat does not do.
    ///
    /// > try(system("ls"))
    "system(...)" => |_: LazyDots| Err::<(), _>(Error::unsupported("running other programs")), alias("system2 shell");
}

/// The words after the script's name, which the shell sets.
#[derive(Default)]
pub struct ScriptArguments(pub Vec<String>);

#[derive(Default)]
struct Start(Option<f64>);

fn options(r: &mut Interpreter, Dots(args): Dots) -> Result<Value> {
    r.is_visible = true;
    let args = match &args[..] {
        [] => return Ok(Value::record(r.options.iter().map(|(name, value)| (name, value.clone())))),
        [Arg { name: None, value }] if value.is_list() || value.is_null() => Arg::from_list(value),
        _ => args,
    };
    r.is_visible = !args.is_empty() && args.iter().all(|arg| arg.name.is_none());
    let old = |Arg { name, value }| match (name, value.as_str()) {
        (Some(name), _) => Ok((Str::from(name), r.options.set(name.as_str(), value)?)),
        (None, Some(name)) => Ok((name.into(), r.options.get(name).cloned().into())),
        (None, None) => bail!("invalid argument"),
    };
    Ok(Value::record(args.into_iter().map(old).collect::<Result<Vec<_>>>()?))
}

fn quit(r: &mut Interpreter, save: Str, status: i32) -> Result<()> {
    if save == "yes" {
        r.call_base("save.image", Vec::new())?;
    }
    Err(Unwind::Quit(status as u8).into())
}

fn command_args(r: &mut Interpreter, is_trailing_only: bool) -> Result<Value> {
    let own = r.state::<ScriptArguments>().0.iter().map(String::as_str);
    Ok(Value::texts(["rstat", "--args"].into_iter().filter(|_| !is_trailing_only).chain(own)))
}

fn readline(r: &mut Interpreter, prompt: Str) -> Result<String> {
    if !r.host.is_interactive() {
        r.write(&format!("{prompt}\n"))?;
        return Ok(String::new());
    }
    let line = r.host.read_line(&prompt);
    r.check_interrupt()?;
    Ok(line.unwrap_or_default().trim().to_owned())
}

fn menu(r: &mut Interpreter, choices: Texts, title: Option<Str>) -> Result<usize> {
    ensure!(r.host.is_interactive(), "menu() cannot be used non-interactively");
    r.show(
        Report::default()
            .lines(title)
            .line("")
            .lines((1..).zip(choices.iter()).map(|(i, choice)| format!("{i}: {choice}")))
            .line(""),
    )?;
    loop {
        let answer = readline(r, "Selection: ".into())?;
        let by_name = || choices.iter().position(|choice| *choice == *answer).map(|i| i + 1);
        match answer.parse().ok().filter(|&number| number <= choices.len()).or_else(by_name) {
            Some(number) => return Ok(number),
            None => r.write("Enter an item from the menu, or 0 to exit\n")?,
        }
    }
}

fn getenv(r: &mut Interpreter, names: Texts, unset: Str) -> Result<Value> {
    let values = Value::texts(
        names.iter().map(|name| r.host.environment_variable(name).map_or_else(|| unset.clone(), Str::from)),
    );
    Ok(values.with("names", (names.len() > 1).then_some(&*names)))
}

fn setenv(r: &mut Interpreter, settings: Dots) -> Result<Vec<bool>> {
    for Arg { name, value } in settings.iter() {
        let Some((name, text)) = name.zip(value.strings()?.first().cloned()) else {
            bail!("all arguments must be named")
        };
        r.host.set_environment_variable(name.as_str(), &text);
    }
    Ok(vec![true; settings.len()])
}

fn sleep(r: &mut Interpreter, seconds: f64) -> Result<()> {
    const BETWEEN_CHECKS: f64 = 0.05;
    ensure!(seconds >= 0.0, "invalid 'time' value");
    let end = r.host.now() + seconds;
    while let remaining = end - r.host.now()
        && remaining > 0.0
    {
        r.host.sleep(remaining.min(BETWEEN_CHECKS));
        r.check_interrupt()?;
    }
    Ok(())
}

fn times(elapsed: f64) -> Value {
    let seconds = (elapsed * 1000.0).round() / 1000.0;
    let parts =
        [("user.self", seconds), ("sys.self", 0.0), ("elapsed", seconds), ("user.child", 0.0), ("sys.child", 0.0)];
    Value::named(parts).with_class(&["proc_time"])
}

fn system_time(r: &mut Interpreter, expr: Lazy, collects_first: bool) -> Result<Value> {
    if collects_first {
        r.collector.collect();
    }
    let start = r.host.now();
    expr.force(r)?;
    Ok(times(r.host.now() - start))
}

fn print_times(r: &mut Interpreter, timing: Value) -> Result<Value> {
    r.print(&timing.gather(&[0, 1, 2]).with("names", Value::texts(["user", "system", "elapsed"]))).map(|()| timing)
}
