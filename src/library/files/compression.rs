//! The three ways in which R compresses files.

use bzip2::write::BzEncoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
use std::borrow::Cow;
use std::io::{self, Read, Write};

/// Higher levels take several times as long, for files that are only a little smaller.
const LEVEL: u32 = 2;

/// The marks of a block and of the end. One follows bzip2's `BZh`, with which text could start too.
const BZIP2_BLOCKS: [&[u8]; 2] = [b"\x31\x41\x59\x26\x53\x59", b"\x17\x72\x45\x38\x50\x90"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compression {
    None,
    Gzip,
    Bzip2,
    Xz,
}

impl Compression {
    /// The compression that a file's first bytes announce.
    pub fn of(bytes: &[u8]) -> Compression {
        match bytes {
            [0x1f, 0x8b, ..] => Compression::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..] if BZIP2_BLOCKS.iter().any(|mark| rest.starts_with(mark)) => {
                Compression::Bzip2
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Compression::Xz,
            _ => Compression::None,
        }
    }

    /// One complete stream. Streams that are joined end to end read as one.
    pub fn apply(self, bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
        fn fed<W: Write>(mut encoder: W, bytes: &[u8]) -> io::Result<W> {
            encoder.write_all(bytes).map(|()| encoder)
        }
        let out = Vec::new();
        Ok(Cow::Owned(match self {
            Compression::None => return Ok(Cow::Borrowed(bytes)),
            Compression::Gzip => fed(GzEncoder::new(out, flate2::Compression::new(LEVEL)), bytes)?.finish()?,
            Compression::Bzip2 => fed(BzEncoder::new(out, bzip2::Compression::best()), bytes)?.finish()?,
            Compression::Xz => fed(XzWriter::new(out, XzOptions::with_preset(LEVEL))?, bytes)?.finish()?,
        }))
    }
}

/// A file's contents, whether or not it is compressed.
pub fn expanding(bytes: &[u8]) -> Box<dyn Read + '_> {
    match Compression::of(bytes) {
        Compression::None => Box::new(bytes),
        Compression::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(bytes)),
        Compression::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(bytes)),
        Compression::Xz => Box::new(lzma_rust2::XzReader::new(io::Cursor::new(bytes), true)),
    }
}
