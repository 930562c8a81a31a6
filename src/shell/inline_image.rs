//! Pictures in a terminal, by the protocols of kitty, iTerm2 and DEC (sixel).

use base64::prelude::{BASE64_STANDARD, Engine};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Protocol {
    Kitty,
    Iterm,
    Sixel,
}

/// What to write to show the picture, if the terminal can.
pub fn escape_sequence(png: &[u8], rgba: &[u8], width: u32, height: u32) -> Option<String> {
    static PROTOCOL: LazyLock<Option<Protocol>> = LazyLock::new(|| detect(|name| std::env::var(name).ok(), has_sixel));
    Some(
        match (*PROTOCOL)? {
            Protocol::Kitty => kitty(png),
            Protocol::Iterm => {
                format!("\x1b]1337;File=inline=1;size={}:{}\x07", png.len(), BASE64_STANDARD.encode(png))
            }
            Protocol::Sixel => {
                // Dithering would speckle the flat colours of a plot.
                let options = icy_sixel::EncodeOptions { diffusion: 0.0, ..Default::default() };
                icy_sixel::SixelImage::try_from_rgba(rgba.to_vec(), width as usize, height as usize)
                    .ok()?
                    .encode_with(&options)
                    .ok()?
            }
        } + "\n",
    )
}

fn detect(variable: impl Fn(&str) -> Option<String>, has_sixel: impl Fn() -> bool) -> Option<Protocol> {
    let [terminal, program] = ["TERM", "TERM_PROGRAM"].map(|name| variable(name).unwrap_or_default());
    // A multiplexer inherits the variables of the terminal around it, but does not pass pictures on.
    if variable("TMUX").is_some() || ["screen", "tmux", "dumb"].iter().any(|name| terminal.starts_with(name)) {
        None
    } else if matches!(terminal.as_str(), "xterm-kitty" | "xterm-ghostty") {
        Some(Protocol::Kitty)
    } else if matches!(program.as_str(), "iTerm.app" | "WezTerm" | "mintty") {
        Some(Protocol::Iterm)
    } else {
        has_sixel().then_some(Protocol::Sixel)
    }
}

/// In chunks of the greatest length that the protocol allows, and with its replies turned off.
fn kitty(png: &[u8]) -> String {
    const CHUNK: usize = 4096 / 4 * 3;
    let chunk = |(i, bytes): (usize, &[u8])| {
        let (header, has_more) = (if i == 0 { "a=T,f=100,q=2," } else { "" }, (i + 1) * CHUNK < png.len());
        format!("\x1b_G{header}m={};{}\x1b\\", u8::from(has_more), BASE64_STANDARD.encode(bytes))
    };
    png.chunks(CHUNK).enumerate().map(chunk).collect()
}

/// Sixel is number 4 among the features that follow the model in the terminal's "primary device attributes".
fn has_sixel() -> bool {
    let features = |answer: String| answer.trim_end_matches('c').split(';').skip(1).any(|feature| feature == "4");
    device_attributes().is_some_and(features)
}

#[cfg(not(unix))]
fn device_attributes() -> Option<String> {
    None
}

/// Nothing is asked if keys have been typed ahead, since reading the answer would swallow them.
#[cfg(unix)]
fn device_attributes() -> Option<String> {
    use std::io::{Read, Write};
    use std::os::fd::AsRawFd;

    const PATIENCE_IN_TENTHS: u8 = 3;
    let mut terminal = std::fs::File::options().read(true).write(true).open("/dev/tty").ok()?;
    let descriptor = terminal.as_raw_fd();
    // SAFETY: the standard library has no way to turn echoing off. `termios` is plain data, the
    // descriptor stays open, and each pointer is to a local that outlives the call.
    let (usual, is_typed_ahead) = unsafe {
        let (mut usual, mut waiting): (libc::termios, libc::c_int) = (std::mem::zeroed(), 0);
        if libc::tcgetpgrp(descriptor) != libc::getpgrp() || libc::tcgetattr(descriptor, &mut usual) != 0 {
            return None;
        }
        let mut raw = libc::termios { c_lflag: usual.c_lflag & !(libc::ICANON | libc::ECHO), ..usual };
        (raw.c_cc[libc::VMIN], raw.c_cc[libc::VTIME]) = (0, PATIENCE_IN_TENTHS);
        libc::tcsetattr(descriptor, libc::TCSANOW, &raw);
        libc::ioctl(descriptor, libc::FIONREAD, &mut waiting);
        (usual, waiting > 0)
    };
    let (mut answer, mut byte) = (String::new(), [0]);
    let is_asked = !is_typed_ahead && terminal.write_all(b"\x1b[c").is_ok();
    while is_asked && !answer.ends_with('c') && terminal.read_exact(&mut byte).is_ok() {
        answer.push(byte[0].into());
    }
    // SAFETY: as above.
    unsafe { libc::tcsetattr(descriptor, libc::TCSANOW, &usual) };
    Some(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_protocol_follows_the_terminal() {
        let detected = |variables: &[(&str, &str)], has_sixel| {
            detect(
                |name| variables.iter().find(|(own, _)| *own == name).map(|(_, value)| value.to_string()),
                || has_sixel,
            )
        };
        assert_eq!(detected(&[("TERM", "xterm-kitty")], false), Some(Protocol::Kitty));
        assert_eq!(detected(&[("TERM_PROGRAM", "iTerm.app")], true), Some(Protocol::Iterm));
        assert_eq!(detected(&[("TERM_PROGRAM", "iTerm.app"), ("TMUX", "1")], true), None);
        assert_eq!(detected(&[("TERM", "xterm")], true), Some(Protocol::Sixel));
        assert_eq!(detected(&[("TERM", "xterm")], false), None);
    }

    #[test]
    fn only_the_last_kitty_chunk_says_that_no_more_follow() {
        let sequence = kitty(&[0; 6144]);
        let headers: Vec<&str> = sequence.split("\x1b_G").filter_map(|chunk| Some(chunk.split_once(';')?.0)).collect();
        assert_eq!(headers, ["a=T,f=100,q=2,m=1", "m=0"]);
    }
}
