//! The checkpoint file format. A file is read and written one result at a time, so it may be larger
//! than the available memory.
//!
//! A file starts with a line that names the format and its version. Next come four bytes with the
//! CRC-32 of the rest of the file, in little-endian order. The rest is a `Head` followed by any
//! number of `Proved` items, all encoded with postcard.
//!
//! Version 2 is the same as version 3, without `Fact::Loopy` and `Fact::UpBounds`. Version 1 has
//! only the job in place of the head, followed by a list of `FirstVersionResult` items.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use upstar_formats::files::{is_device, lock_for_update, write_file_with};
use upstar_formats::graphs::without_neutral_colours;
use upstar_values::error::{Error, quote};

use super::proved::{Fact, PositionId, Proved, Subject};
use crate::cache::Entry;
use crate::specialists::first_version_job;

const VERSIONS: [&[u8; 20]; 3] =
    [b"upstar checkpoint 1\n", b"upstar checkpoint 2\n", b"upstar checkpoint 3\n"];
/// The offset of the first byte after the checksum.
const START: u64 = 24;
/// The revisions of the solver whose results are trusted. The end of the range is the current
/// revision.
///
/// Increase the end when the meaning of a stored result changes. After fixing a bug that could have
/// stored wrong results, such as an unsound bound, also move the start to the new revision. All
/// earlier files are then refused.
const TRUSTED: RangeInclusive<u32> = 1..=1;
/// The size limit for one encoded item. Real jobs and results are far smaller.
const MAX_ITEM_BYTES: usize = 64 << 20;

/// The first item of a file.
#[derive(Serialize, Deserialize)]
struct Head {
    /// A description of the problem that is being solved.
    job: String,
    /// The name and version of the program that last wrote the file.
    solver: String,
    /// The earliest revision of the solver that contributed a result to the file.
    revision: u32,
}

/// A result as version 1 of the format stores it.
#[derive(Deserialize)]
struct FirstVersionResult {
    table: u8,
    sets: [u128; 2],
    tag: u16,
    form: u32,
    entry: Entry,
}

impl From<FirstVersionResult> for Proved {
    fn from(FirstVersionResult { table, sets, tag, form, entry }: FirstVersionResult) -> Proved {
        let subject = Subject { place: PositionId::Board { table, sets, tag }, form: Some(form) };
        Proved { subject, fact: Fact::Wins(entry) }
    }
}

/// Reads the encoded items of a file, in order.
struct Items<'a> {
    file: &'a File,
    buffer: Vec<u8>,
    used: usize,
}

impl<'a> Items<'a> {
    fn of(mut file: &'a File) -> io::Result<Items<'a>> {
        file.seek(SeekFrom::Start(START)).map(|_| Items { file, buffer: Vec::new(), used: 0 })
    }

    fn next<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        loop {
            match postcard::take_from_bytes(&self.buffer[self.used..]) {
                Ok((item, rest)) => {
                    self.used = self.buffer.len() - rest.len();
                    return Ok(Some(item));
                }
                Err(postcard::Error::DeserializeUnexpectedEnd) => {}
                Err(_) => return Err(damaged_error()),
            }
            self.buffer.drain(..std::mem::take(&mut self.used));
            let more = self.buffer.len().max(1 << 16) as u64;
            if self.buffer.len() > MAX_ITEM_BYTES
                || self.file.take(more).read_to_end(&mut self.buffer)? == 0
            {
                return if self.buffer.is_empty() { Ok(None) } else { Err(damaged_error()) };
            }
        }
    }

    fn head(&mut self, is_first_version: bool) -> io::Result<Head> {
        let first = |(job, _): (String, usize)| Head { job, solver: "upstar".into(), revision: 1 };
        if is_first_version { self.next()?.map(first) } else { self.next()? }
            .ok_or_else(damaged_error)
    }
}

fn damaged_error() -> io::Error {
    io::ErrorKind::InvalidData.into()
}

/// An error which explains why the file at `path` cannot be used.
fn refusal(path: &Path, cause: &str) -> Error {
    Error::input(format!(
        "{} {cause}; the file was not changed",
        path.to_string_lossy().escape_debug()
    ))
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => refusal(path, "is damaged"),
        _ => refusal(path, &format!("cannot be read: {error}")),
    }
}

/// Verifies the checksum, and returns whether the file has version 1. Returns `None` if the first
/// line is not that of any known version.
fn is_first_version(file: &File) -> io::Result<Option<bool>> {
    let mut reader = BufReader::new(file);
    let mut line = Vec::new();
    let mut stored = [0; 4];
    reader.by_ref().take(VERSIONS[0].len() as u64).read_to_end(&mut line)?;
    let Some(index) = VERSIONS.iter().position(|version| line == *version) else { return Ok(None) };
    reader.read_exact(&mut stored)?;
    let mut checksum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        checksum.update(bytes);
        let count = bytes.len();
        reader.consume(count);
    }
    if checksum.finalize().to_le_bytes() == stored {
        Ok(Some(index == 0))
    } else {
        Err(damaged_error())
    }
}

/// An open checkpoint, whose file need not exist yet. It holds a lock, so other processes that use
/// the same file wait until it is dropped.
pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    job: &'a str,
    file: Option<File>,
    _lock: Option<File>,
    is_first_version: bool,
    revision: u32,
}

impl<'a> Checkpoint<'a> {
    pub(super) fn open(path: &'a Path, job: &'a str) -> Result<Checkpoint<'a>, Error> {
        let failed = |error: io::Error| unreadable(path, &error);
        if is_device(path) {
            return Err(refusal(path, "is not a regular file"));
        }
        let _lock = lock_for_update(path);
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let revision = *TRUSTED.end();
                return Ok(Checkpoint {
                    path,
                    job,
                    file: None,
                    _lock,
                    is_first_version: false,
                    revision,
                });
            }
            opened => opened.map_err(failed)?,
        };
        let is_first_version = is_first_version(&file).map_err(failed)?.ok_or_else(|| {
            refusal(path, "is not a checkpoint that this version of Upstar can read")
        })?;
        let Head { job: own, solver, revision } =
            Items::of(&file).and_then(|mut items| items.head(is_first_version)).map_err(failed)?;
        let is_own = |job: &str| without_neutral_colours(&own) == without_neutral_colours(job);
        if !(is_own(job) || is_first_version && is_own(&first_version_job(job))) {
            return Err(refusal(
                path,
                &format!("is the checkpoint of another job, {}", quote(&own)),
            ));
        }
        if !TRUSTED.contains(&revision) {
            let solver = quote(&solver);
            let cause = format!(
                "was written by {solver} (solver revision {revision}), whose results \
                 this version does not trust"
            );
            return Err(refusal(path, &cause));
        }
        Ok(Checkpoint { path, job, file: Some(file), _lock, is_first_version, revision })
    }

    pub(super) fn exists(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn for_each(&self, visit: &mut dyn FnMut(Proved)) -> Result<(), Error> {
        self.read(visit).map_err(|error| unreadable(self.path, &error))
    }

    fn read(&self, visit: &mut dyn FnMut(Proved)) -> io::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut items = Items::of(file)?;
        items.head(self.is_first_version)?;
        loop {
            let next = match self.is_first_version {
                true => items.next::<FirstVersionResult>()?.map(Proved::from),
                false => items.next()?,
            };
            match next {
                Some(proved) if proved.is_well_formed() => visit(proved),
                Some(_) => return Err(damaged_error()),
                None => return Ok(()),
            }
        }
    }

    /// Rewrites the file with the existing results that pass `kept`, followed by the results in
    /// `added`.
    pub(super) fn rewrite(
        mut self,
        kept: &mut dyn FnMut(&Proved) -> bool,
        added: &mut dyn Iterator<Item = Proved>,
    ) -> Result<(), Error> {
        let solver = concat!("upstar ", env!("CARGO_PKG_VERSION")).into();
        let head = Head { job: self.job.into(), solver, revision: self.revision };
        write_file_with(self.path, &mut |file| {
            let mut writer =
                Writer { out: BufWriter::new(file), item: Vec::new(), checksum: <_>::default() };
            writer.out.write_all(&[&VERSIONS[2][..], &[0; 4]].concat())?;
            let mut written = writer.write(&head);
            self.read(&mut |proved| {
                if written.is_ok() && kept(&proved) {
                    written = writer.write(&proved);
                }
            })?;
            written?;
            // Close the old file, because some Windows file systems cannot replace an open file.
            self.file = None;
            for proved in &mut *added {
                writer.write(&proved)?;
            }
            writer.out.seek(SeekFrom::Start(START - 4))?;
            writer.out.write_all(&writer.checksum.finalize().to_le_bytes())?;
            writer.out.flush()
        })
    }
}

/// Writes encoded items, and computes their checksum.
struct Writer<'a> {
    out: BufWriter<&'a mut File>,
    item: Vec<u8>,
    checksum: crc32fast::Hasher,
}

impl Writer<'_> {
    fn write(&mut self, item: &impl Serialize) -> io::Result<()> {
        self.item.clear();
        self.item = postcard::to_extend(item, std::mem::take(&mut self.item))
            .map_err(|error| io::Error::other(error.to_string()))?;
        self.checksum.update(&self.item);
        self.out.write_all(&self.item)
    }
}
