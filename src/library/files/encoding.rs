//! Between bytes and text. An encoding is never guessed, since a wrong guess garbles text silently.

use crate::library::prelude::*;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

/// An encoding that the user named.
#[derive(Clone, Copy, Debug)]
pub struct Charset {
    encoding: &'static Encoding,
    has_mark: bool,
}

impl Charset {
    /// `None` for the names that mean the default.
    pub fn named(name: &str) -> Result<Option<Charset>> {
        let name = name.to_ascii_lowercase();
        let label = match name.trim_end_matches("-bom") {
            "" | "unknown" | "native.enc" => return Ok(None),
            "ucs-2le" => "utf-16le",
            "ucs-2be" => "utf-16be",
            "macroman" => "macintosh",
            "latin-1" => "latin1",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            label => label,
        };
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = encoding.ok_or_else(|| Error::unsupported(format!("the encoding \"{name}\"")))?;
        Ok(Some(Charset { encoding, has_mark: name.ends_with("-bom") }))
    }

    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>> {
        if self.has_mark || [UTF_16LE, UTF_16BE].contains(&self.encoding) {
            return Err(Error::unsupported("writing UTF-16 or a byte-order mark"));
        }
        let (bytes, _, has_losses) = self.encoding.encode(text);
        ensure!(!has_losses, "the text has characters that {} cannot hold", self.encoding.name());
        Ok(bytes)
    }
}

/// The text of a file, with every line ending as `\n`.
pub fn decode(mut bytes: Vec<u8>, charset: Option<Charset>, name: &str) -> Result<String> {
    let (text, encoding, has_errors) = charset.map_or(UTF_8, |charset| charset.encoding).decode(&bytes);
    if has_errors || memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(undecodable(&bytes, &with_plain_line_ends(text.into_owned()), encoding, name));
    }
    Ok(with_plain_line_ends(match text {
        Cow::Owned(text) => text,
        Cow::Borrowed(text) => {
            let mark_length = bytes.len() - text.len();
            bytes.drain(..mark_length);
            String::from_utf8(bytes).map_err(|cause| error!("{cause}"))?
        }
    }))
}

fn with_plain_line_ends(text: String) -> String {
    let mut returns = memchr::memchr_iter(b'\r', text.as_bytes()).peekable();
    if returns.peek().is_none() {
        return text;
    }
    let (mut plain, mut start) = (String::with_capacity(text.len()), 0);
    for end in returns {
        plain.push_str(&text[start..end]);
        start = end + 1;
        if !text[start..].starts_with('\n') {
            plain.push('\n');
        }
    }
    plain + &text[start..]
}

fn undecodable(bytes: &[u8], text: &str, encoding: &'static Encoding, name: &str) -> Error {
    let other_kind = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Some("if it is a workbook, use `readxl::read_excel`"),
        [b'X', b'\n', 0, ..] => Some("it was made by `saveRDS`: use `readRDS`"),
        [b'R', b'D', b'X', ..] => Some("it was made by `save`: use `load`"),
        _ => None,
    };
    if let Some(advice) = other_kind {
        return error!("'{name}' is not a text file").help(advice);
    }
    let mut lines = (1..).zip(text.lines());
    let (number, line) = lines.find(|(_, line)| line.contains(['\u{fffd}', '\0'])).unwrap_or((1, ""));
    let advice = match bytes {
        [0, ..] => "try `fileEncoding = \"UTF-16BE\"`",
        [_, 0, ..] => "try `fileEncoding = \"UTF-16LE\"`",
        _ if line.contains('\0') => "it has a zero byte, so the file may be damaged or not text at all",
        _ => "if it was saved on Windows in western Europe or America, try `fileEncoding = \"windows-1252\"`",
    };
    error!("line {number} of '{name}' is not valid {} text", encoding.name())
        .help(format!("the line is: {}", super::excerpt(line)))
        .help(advice)
}
