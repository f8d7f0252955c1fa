//! Writes the output file of a survey, and resumes an interrupted run.
//!
//! A bookmark, `FILE.resume`, records the survey's options and a checksum of the start of the file.
//! Lines that no bookmark covers are computed again and compared with the file. So the lines of
//! another survey are never accepted or overwritten. Lines are compared by meaning, because an
//! earlier release may have written the same value differently.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use upstar_formats::files::{cannot_write, is_device, with_ending, write_file};
use upstar_formats::graphs::without_neutral_colours;
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};
use upstar_values::short::notation::MAX_SHARED;
use upstar_values::short::{Notation, Style, Value};

use super::lines::{Row, is_zero};
use super::schedule::{Chunk, Mark};
use super::{Summary, SurveyFormat, SurveyRequest};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Bookmark {
    version: u32,
    job: serde_json::Value,
    /// The first `bytes` of the file hold all lines before the index `next`.
    bytes: u64,
    next: u128,
    examined: u64,
    /// The CRC-32 of those bytes. A bookmark without a checksum is trusted.
    checksum: Option<u32>,
    /// For a stream, the CRC-32 of its first `next` lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    stream: Option<u32>,
    /// How many of those lines were not positions.
    #[serde(default, skip_serializing_if = "is_zero")]
    bad_lines: u64,
}

/// Rewrites the values of an earlier run in the way that this release writes them.
struct Respelling {
    notation: Notation,
    budget: Budget,
    known: FxHashMap<String, String>,
    bytes: usize,
}

impl Respelling {
    /// Returns the current spelling of `old`. Text that is not a value, or that is clearly in
    /// another notation, is returned unchanged.
    fn of(&mut self, old: &str) -> Result<String, Error> {
        if let Some(new) = self.known.get(old) {
            return Ok(new.clone());
        }
        let value = Value::try_parse(old, &self.budget).ok();
        self.budget.check()?;
        let written = |notation| Style::whole(notation).write(value.as_ref()?).ok();
        let is_foreign = || {
            let notations = [Notation::Unicode, Notation::Ascii, Notation::Angle, Notation::Latex];
            notations.into_iter().any(|notation| written(notation).as_deref() == Some(old))
        };
        let new = written(self.notation).filter(|new| new == old || !is_foreign());
        let new = new.unwrap_or_else(|| old.to_owned());
        self.bytes += 160 + old.len() + new.len();
        if self.bytes > self.budget.memory() {
            (self.known, self.bytes) = Default::default();
        }
        self.known.insert(old.to_owned(), new.clone());
        Ok(new)
    }
}

/// An open output file and its bookmark.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    format: SurveyFormat,
    header: &'static str,
    /// The lines of an earlier run that have not been compared yet.
    unchecked: Option<BufReader<File>>,
    respelling: Respelling,
    bookmark: Bookmark,
    checksum: crc32fast::Hasher,
    saved: Instant,
    /// Whether the last write of this run completed a chunk, so that the bookmark can be saved.
    is_at_chunk_end: bool,
    /// The new name of the file that was at `path` before this run.
    set_aside: Option<PathBuf>,
    /// The new name of an unrelated file that had the name of the bookmark.
    displaced: Option<PathBuf>,
    /// Whether the file turned out to belong to another survey.
    pub(super) is_foreign: bool,
}

fn bookmark_of(path: &Path) -> PathBuf {
    with_ending(path, ".resume")
}

/// Reads the bookmark of the output file `path`, if it has a valid one.
fn read_bookmark(path: &Path) -> Option<Bookmark> {
    serde_json::from_reader(BufReader::new(File::open(bookmark_of(path)).ok()?)).ok()
}

/// The first of `FILE.1`, `FILE.2` and so on for which neither a file nor a bookmark exists.
fn unused_name(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u64| with_ending(path, &format!(".{number}")));
    let unused = names.find(|name| !name.exists() && !bookmark_of(name).exists());
    unused.ok_or(io::ErrorKind::AlreadyExists.into())
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(2 * MAX_SHARED as u64).read_until(b'\n', &mut line).map(|_| line)
}

/// Moves an existing output file and its bookmark to an unused name, and returns that name.
fn set_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    let has_bookmark = bookmark_of(path).exists();
    if !fs::metadata(path).is_ok_and(|old| old.is_file() && (old.len() > 0 || has_bookmark)) {
        return Ok(None);
    }
    let aside = unused_name(path)?;
    // A link, such as `/dev/stdout`, must stay where it is.
    if path.is_symlink() { fs::copy(path, &aside).map(drop) } else { fs::rename(path, &aside) }?;
    if has_bookmark {
        fs::rename(bookmark_of(path), bookmark_of(&aside))?;
    }
    Ok(Some(aside))
}

fn are_equal(a: &Path, b: &Path) -> io::Result<bool> {
    let [mut a, mut b] = [File::open(a)?, File::open(b)?].map(BufReader::new);
    loop {
        let line = read_line(&mut a)?;
        match line == read_line(&mut b)? {
            true if !line.is_empty() => {}
            are_equal => return Ok(are_equal),
        }
    }
}

impl Journal {
    /// Opens the output file. If `resume` is set, the earlier lines are counted in `summary`. A
    /// bookmark that points past the index `count` is ignored.
    pub(super) fn open(
        path: &Path,
        resume: bool,
        request: &SurveyRequest,
        count: u128,
        summary: &mut Summary,
        budget: &Budget,
    ) -> Result<Journal, Error> {
        let failed = |error: io::Error| cannot_write(path, &error);
        let set_aside = if resume { None } else { set_aside(path).map_err(failed)? };
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(!resume)
            .open(path)
            .map_err(failed)?;
        let mut journal = Journal {
            path: path.to_owned(),
            file,
            format: request.format,
            header: request.header(),
            unchecked: None,
            respelling: Respelling {
                notation: request.notation,
                budget: budget.clone().with_memory(budget.memory() / 32),
                known: FxHashMap::default(),
                bytes: 0,
            },
            bookmark: Bookmark {
                version: VERSION,
                job: request.job(),
                bytes: 0,
                next: 0,
                examined: 0,
                checksum: None,
                stream: None,
                bad_lines: 0,
            },
            checksum: crc32fast::Hasher::new(),
            saved: Instant::now(),
            is_at_chunk_end: false,
            set_aside,
            displaced: None,
            is_foreign: false,
        };
        if resume && !is_device(path) {
            journal.recover(count, summary, budget)?;
        }
        let is_own = |bookmark: Bookmark| bookmark.job == journal.bookmark.job;
        if !is_device(path)
            && bookmark_of(path).exists()
            && !read_bookmark(path).is_some_and(is_own)
        {
            let name = bookmark_of(&unused_name(path).map_err(failed)?);
            fs::rename(bookmark_of(path), &name).map_err(failed)?;
            journal.displaced = Some(name);
        }
        if journal.bookmark.bytes == 0 {
            journal.write(journal.header, summary)?;
        }
        journal.save().map(|()| journal)
    }

    /// Continues from the bookmark if the file matches it, and otherwise from the start.
    fn recover(
        &mut self,
        count: u128,
        summary: &mut Summary,
        budget: &Budget,
    ) -> Result<(), Error> {
        let failed = |error: io::Error| cannot_write(&self.path, &error);
        let earlier = read_bookmark(&self.path);
        let mut reader = BufReader::new(File::open(&self.path).map_err(failed)?);
        if let Some(earlier) =
            earlier.filter(|earlier| earlier.next <= count || earlier.job != self.bookmark.job)
        {
            if earlier.version != VERSION || earlier.job != self.bookmark.job {
                return Err(Error::input(format!(
                    "the file belongs to another survey: {}",
                    earlier.job
                )));
            }
            let mut counted = summary.clone();
            let mut checksum = crc32fast::Hasher::new();
            let mut bytes = 0;
            while bytes < earlier.bytes {
                budget.check()?;
                let line = read_line(&mut reader).map_err(failed)?;
                match self.format.parse(&String::from_utf8_lossy(&line)) {
                    _ if !line.ends_with(b"\n") => break,
                    _ if line == self.header.as_bytes() => {}
                    Some(row) => {
                        counted.recount(&Row { value: self.respelling.of(&row.value)?, ..row })
                    }
                    None => break,
                }
                checksum.update(&line);
                bytes += line.len() as u64;
            }
            if bytes == earlier.bytes
                && earlier.checksum.is_none_or(|sum| sum == checksum.clone().finalize())
            {
                counted.examined = earlier.examined;
                counted.bad_lines = earlier.bad_lines;
                (*summary, self.checksum, self.bookmark) = (counted, checksum, earlier);
            }
        }
        reader.seek(SeekFrom::Start(self.bookmark.bytes)).map_err(failed)?;
        self.file.seek(SeekFrom::End(0)).map_err(failed)?;
        self.unchecked = (!reader.fill_buf().map_err(failed)?.is_empty()).then_some(reader);
        Ok(())
    }

    /// The point from which the survey continues.
    pub(super) fn mark(&self) -> Mark {
        Mark { next: self.bookmark.next, checksum: self.bookmark.stream }
    }

    /// A message for each file that this run renamed.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let bookmark = bookmark_of(&self.path).display().to_string();
        let moves = [("the file".to_owned(), &self.set_aside), (bookmark, &self.displaced)];
        moves.into_iter().filter_map(|(old, new)| {
            Some(format!("what {old} held before is now in {}", new.as_ref()?.display()))
        })
    }

    /// Records that the file belongs to another survey, and returns the error that says so.
    fn refusal(&mut self, line: &[u8]) -> Error {
        self.is_foreign = true;
        let path = self.path.display();
        let line = quote(String::from_utf8_lossy(line).trim_end());
        Error::input(format!(
            "{path} is left as it is: its line {line} belongs to another survey, or is not survey output"
        ))
    }

    fn add_to_checksum(&mut self, bytes: &[u8]) {
        self.bookmark.bytes += bytes.len() as u64;
        self.checksum.update(bytes);
    }

    /// Whether `old` is an unfinished line for the same position as `new`. The value may be spelled
    /// differently.
    fn is_cut_from(&self, old: &[u8], new: &[u8]) -> bool {
        // A position in CSV may follow a quote and a space. An earlier release wrote no space.
        let opening = ['"', ' '];
        // It may also have left out the colour `:g` of a lone vertex.
        let [cut, new] =
            [old, new].map(|line| without_neutral_colours(&String::from_utf8_lossy(line)));
        let row = self.format.parse(&new);
        let [cut, new] = [&cut, &new].map(|line| line.trim_start_matches(opening));
        // The position is the first field. The character after it shows that it is complete.
        let end = |row: Row| Some(new.find(&row.position)? + row.position.len());
        let start = row.and_then(end).and_then(|end| new.get(..=end));
        let agrees = |start: &str| cut.starts_with(start) || start.starts_with(cut);
        !old.ends_with(b"\n") && start.is_some_and(agrees)
    }

    /// Compares `text` with any unchecked lines of the file, and appends the rest of it.
    fn write(&mut self, text: &str, summary: &mut Summary) -> Result<(), Error> {
        let path = self.path.clone();
        let mut rest = text.as_bytes();
        let failed = |error: io::Error| cannot_write(&path, &error);
        while let Some(reader) = &mut self.unchecked
            && let Some(new) = rest.split_inclusive(|&byte| byte == b'\n').next()
        {
            let old = read_line(reader).map_err(failed)?;
            if reader.fill_buf().map_err(failed)?.is_empty() {
                self.unchecked = None;
            }
            if new.starts_with(&old) {
                // If an interruption cut the old line short, the rest of it is written below.
                rest = &rest[old.len()..];
            } else if self.unchecked.is_none() && self.is_cut_from(&old, new) {
                self.file.set_len(self.bookmark.bytes).map_err(failed)?;
                self.file.seek(SeekFrom::End(0)).map_err(failed)?;
                break;
            } else {
                // A position can hit a limit in one run and not in another.
                let row = |line: &[u8]| {
                    self.format
                        .parse(str::from_utf8(line).ok().filter(|line| line.ends_with('\n'))?)
                };
                match row(&old).zip(row(new)) {
                    Some((old, new))
                        if old.has_position_of(&new)
                            && (old.value.is_empty() || new.value.is_empty()) =>
                    {
                        let lost =
                            i64::from(old.value.is_empty()) - i64::from(new.value.is_empty());
                        summary.out_of_reach = summary.out_of_reach.saturating_add_signed(lost);
                        summary.matched = summary.matched.saturating_add_signed(-lost);
                    }
                    Some((old, new))
                        if old.has_position_of(&new)
                            && self.respelling.of(&old.value)? == new.value => {}
                    _ => return Err(self.refusal(&old)),
                }
                rest = &rest[new.len()..];
            }
            self.add_to_checksum(&old);
        }
        self.add_to_checksum(rest);
        self.file.write_all(rest).map_err(failed)
    }

    /// Writes a chunk, and saves the bookmark if the last save was more than a second ago.
    pub(super) fn append(&mut self, chunk: &Chunk, summary: &mut Summary) -> Result<(), Error> {
        self.is_at_chunk_end = false;
        self.write(&chunk.lines, summary)?;
        self.is_at_chunk_end = true;
        self.bookmark.next = chunk.end.next;
        self.bookmark.examined = summary.examined;
        self.bookmark.stream = chunk.end.checksum;
        self.bookmark.bad_lines = summary.bad_lines;
        if self.saved.elapsed() > Duration::from_secs(1) { self.save() } else { Ok(()) }
    }

    /// Saves the bookmark of a run that ends early. If that fails, the older bookmark is still
    /// valid.
    pub(super) fn pause(&mut self) {
        if self.is_at_chunk_end {
            self.save().ok();
        }
    }

    /// Saves the bookmark, unless the output is a device or may still turn out to belong to another
    /// survey.
    fn save(&mut self) -> Result<(), Error> {
        self.saved = Instant::now();
        if self.unchecked.is_some() || is_device(&self.path) {
            return Ok(());
        }
        self.bookmark.checksum = Some(self.checksum.clone().finalize());
        write_file(
            &bookmark_of(&self.path),
            &serde_json::to_vec(&self.bookmark).unwrap_or_default(),
        )
    }

    /// Checks that the file has no extra lines, and removes the bookmark.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        if let Some(mut reader) = self.unchecked.take() {
            return Err(self.refusal(&read_line(&mut reader).unwrap_or_default()));
        }
        // If the file that was set aside equals the new one, it is not worth keeping. It stays if
        // an unrelated `FILE.resume` was set aside with it.
        let copy = self.set_aside.take_if(|aside| {
            let has_unrelated = bookmark_of(aside).exists() && read_bookmark(aside).is_none();
            !has_unrelated && are_equal(aside, &self.path).unwrap_or(false)
        });
        let own = (!is_device(&self.path)).then(|| bookmark_of(&self.path));
        let stale = [own, copy.as_deref().map(bookmark_of), copy];
        let removed =
            stale.iter().flatten().filter(|file| file.exists()).try_for_each(fs::remove_file);
        removed.map_err(|error| cannot_write(&self.path, &error))
    }
}
