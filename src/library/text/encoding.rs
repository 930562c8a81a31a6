//! Encodings of text. All of rstat's strings are UTF-8, so little is left for these to do.

use super::Strings;
use super::strings::rewrite;
use crate::library::prelude::*;
use std::fmt::Write;

builtins! {
    /// The encoding of each string: `"UTF-8"`, or `"unknown"` if it is plain ASCII.
    ///
    /// > Encoding(c("naive", "naïve"))
    "Encoding(x)" => |x| Ok(Value::texts(characters(&x)?.iter().map(|text| if text.is_ascii() { "unknown" } else { "UTF-8" })));

    /// Declares text to be UTF-8, which it already is.
    ///
    /// > word <- "naïve"
    /// > Encoding(word) <- "UTF-8"
    "`Encoding<-`(x, value)" => declare;

    /// Gives text back as it is.
    ///
    /// > enc2utf8("naïve")
    "enc2utf8(x)" => |x: Value| characters(&x).map(|_| x.clone()), alias("enc2native");

    /// Whether each string is valid UTF-8, which it always is.
    ///
    /// > validUTF8("naïve")
    "validUTF8(x)" => |x| Ok(vec![true; characters(&x)?.len()]), alias("validEnc");

    /// Limits text to the characters of an encoding. A string with any other becomes `NA`.
    ///
    /// - to: `"UTF-8"`, `"latin1"` or `"ASCII"`.
    /// - sub: what to write for each byte of such a character instead.
    ///
    /// > iconv("naïve", to = "ASCII", sub = "")
    "iconv(x, from = \"\", to = \"\", sub = NA, mark = TRUE, toRaw = FALSE)" => iconv, refuses("mark toRaw");

    /// Escapes the characters that may not stand in a web address.
    ///
    /// - reserved: `TRUE` to escape `/`, `?` and their like as well.
    ///
    /// > URLencode("my data.csv")
    "URLencode(URL, reserved = FALSE, repeated = FALSE)" => url_encode;

    /// Turns the escapes in a web address back into characters.
    ///
    /// > URLdecode("my%20data.csv")
    "URLdecode(URL)" => |addresses: Strings| Ok(Value::texts(addresses.iter().map(|text| text.map(url_decode))));
}

fn characters(x: &Value) -> Result<&[Str]> {
    x.slice().ok_or_else(|| error!("a character vector argument expected"))
}

fn declare(x: Value, encodings: Texts) -> Result<Value> {
    let is_ascii = characters(&x)?.iter().all(|text| text.is_ascii());
    match encodings.iter().find(|&name| !is_ascii && (name == "latin1" || name == "bytes")) {
        Some(name) => Err(Error::unsupported(format!("text in the encoding \"{name}\""))
            .help("all text is UTF-8 once it has been read")),
        None => Ok(x),
    }
}

/// `from` has no effect, because text was decoded when it was read.
fn iconv(texts: Strings, _from: Str, to: Str, substitute: Str) -> Result<Value> {
    let target = to.to_ascii_uppercase();
    let (target, substitute) =
        target.strip_suffix("//IGNORE").map_or((target.as_str(), substitute), |name| (name, Str::EMPTY));
    let last = match target {
        "" | "UTF-8" | "UTF8" => char::MAX,
        "LATIN1" | "ISO-8859-1" => '\u{ff}',
        "ASCII" | "US-ASCII" => '\u{7f}',
        _ => return Err(Error::unsupported(format!("conversion to \"{to}\""))),
    };
    let convert = |text: &str| {
        let mut out = String::new();
        for c in text.chars() {
            match if c <= last { "" } else { substitute.get()? } {
                _ if c <= last => out.push(c),
                "byte" => c.to_string().bytes().for_each(|byte| _ = write!(out, "<{byte:02x}>")),
                "Unicode" => _ = write!(out, "<U+{:04X}>", u32::from(c)),
                other => out += &other.repeat(c.len_utf8()),
            }
        }
        Some(Str::from(out))
    };
    let converted: Value = texts.iter().map(|text| text.get().and_then(convert).unwrap_or(Str::NA)).collect();
    Ok(converted.with_attributes_of(texts.value()))
}

fn url_encode(addresses: Strings, escapes_reserved: bool, escapes_again: bool) -> Result<Value> {
    let is_kept = |byte: u8| {
        byte.is_ascii_alphanumeric()
            || b"._~-".contains(&byte)
            || (!escapes_reserved && b"][!$&'()*+,;=:/?@#".contains(&byte))
    };
    let encoded = rewrite(&addresses, |address, out| {
        let is_done = !escapes_again && (0..address.len()).any(|i| escape_at(address, i).is_some());
        if is_done {
            return out.push_str(address);
        }
        for byte in address.bytes() {
            if is_kept(byte) { out.push(byte.into()) } else { _ = write!(out, "%{byte:02X}") }
        }
    });
    Ok(encoded.without_attributes())
}

/// The byte for which a `%20` at this position stands.
fn escape_at(address: &str, position: usize) -> Option<u8> {
    let digits = address.get(position..position + 3)?.strip_prefix('%').filter(|digits| !digits.starts_with('+'))?;
    u8::from_str_radix(digits, 16).ok()
}

fn url_decode(address: &str) -> String {
    let (mut bytes, mut position) = (Vec::new(), 0);
    while let Some(&byte) = address.as_bytes().get(position) {
        let escape = escape_at(address, position);
        bytes.push(escape.unwrap_or(byte));
        position += if escape.is_some() { 3 } else { 1 };
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
