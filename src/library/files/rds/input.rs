//! The numbers and strings of a saved file. Memory is taken only as the bytes arrive, whatever length is claimed.

use super::{Contents, IS_LATIN1, IS_UTF8, code};
use crate::library::files::compression;
use crate::library::prelude::*;
use crate::value::checked_length;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use std::io::{self, BufReader, Read};

const BLOCK_SIZE: usize = 1 << 16;

pub struct Input<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    /// The encoding of the strings that declare none.
    encoding: &'static Encoding,
    buffer: Vec<u8>,
}

pub fn damaged() -> Error {
    error!("error reading from connection").help("the file is damaged or incomplete")
}

impl<'a> Input<'a> {
    /// Reads the header.
    pub fn open(bytes: &'a [u8], expected: Contents) -> Result<Input<'a>> {
        let stream = BufReader::with_capacity(BLOCK_SIZE, compression::expanding(bytes));
        let mut input = Input { stream, encoding: UTF_8, buffer: Vec::new() };
        let mut format = input.array::<2>()?;
        let mut found = Contents::Object;
        if &format == b"RD" && matches!(input.array()?, [b'X' | b'A' | b'B', b'2' | b'3', b'\n']) {
            (found, format) = (Contents::Workspace, input.array()?);
        }
        let unknown = || match expected {
            Contents::Object => error!("unknown input format"),
            Contents::Workspace => error!("bad restore file magic number (file may be corrupted) -- no data loaded"),
        };
        match (&format, found) {
            (b"X\n", _) if found == expected => {}
            (b"X\n", Contents::Object) => {
                return Err(unknown().help("it was made by `saveRDS`: use `x <- readRDS(file)`"));
            }
            (b"X\n", Contents::Workspace) => return Err(unknown().help("it was made by `save`: use `load(file)`")),
            (b"A\n" | b"B\n", _) => return Err(Error::unsupported("files saved with `ascii = TRUE` or `xdr = FALSE`")),
            _ => return Err(unknown().help("R did not save this file; a table in a text file needs `read.csv`")),
        }
        let [version, _written_by, _readable_by] = [input.word()?, input.word()?, input.word()?];
        match version {
            2 => {}
            3 => input.encoding = Encoding::for_label(input.name()?.as_bytes()).unwrap_or(UTF_8),
            _ => return Err(Error::unsupported(format!("version {version} of R's file format"))),
        }
        Ok(input)
    }

    /// Reads on past the item, which is when a compressed file's checksum is tested.
    pub fn finish(self) -> Result<()> {
        io::copy(&mut self.stream.take(BLOCK_SIZE as u64), &mut io::sink()).map(drop).map_err(|_| damaged())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.stream.read_exact(&mut bytes).map_err(|_| damaged())?;
        Ok(bytes)
    }

    pub fn word(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn length(&mut self) -> Result<usize> {
        match self.word()? {
            u32::MAX => checked_length(u64::from_be_bytes(self.array()?) as f64),
            length => checked_length(length.into()),
        }
    }

    /// A length, and then that many numbers of `N` bytes each.
    pub fn numbers<const N: usize, T>(&mut self, decode: impl Fn([u8; N]) -> T) -> Result<Vec<T>> {
        let length = self.length()?;
        let mut numbers = Vec::new();
        while numbers.len() < length {
            self.fill(((length - numbers.len()) * N).min(BLOCK_SIZE))?;
            numbers.extend(self.buffer.as_chunks().0.iter().map(|&bytes| decode(bytes)));
        }
        Ok(numbers)
    }

    fn fill(&mut self, length: usize) -> Result<()> {
        self.buffer.clear();
        let read = self.stream.by_ref().take(length as u64).read_to_end(&mut self.buffer);
        if read.is_ok_and(|read| read == length) { Ok(()) } else { Err(damaged()) }
    }

    /// A string with no flags before it.
    pub fn name(&mut self) -> Result<Str> {
        self.text(UTF_8)
    }

    pub fn string(&mut self) -> Result<Str> {
        match self.word()? {
            flags if flags as u8 != code::STRING => Err(damaged()),
            flags if flags & IS_UTF8 != 0 => self.text(UTF_8),
            flags if flags & IS_LATIN1 != 0 => self.text(WINDOWS_1252),
            _ => self.text(self.encoding),
        }
    }

    fn text(&mut self, encoding: &'static Encoding) -> Result<Str> {
        let length = self.word()?;
        if length == u32::MAX {
            return Ok(Str::NA);
        }
        self.fill(length as usize)?;
        // Bytes that do not fit are spelt out, as R prints them, so that nothing is lost or guessed.
        let decoded = encoding.decode_without_bom_handling_and_without_replacement(&self.buffer);
        Ok(decoded.map_or_else(|| self.buffer.escape_ascii().to_string().into(), Str::from))
    }
}
