//! The output file of a survey, and how a run that was killed is taken up again.
//!
//! The lines themselves say where to go on. A bookmark beside them, `FILE.resume`, saves going over
//! the positions since the last line again, and tells one job from another.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Failure;
use crate::budget::Budget;
use crate::error::Error;
use crate::research::survey::{Chunk, Summary, Survey};
use crate::value::notation::MAX_TEXT;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Bookmark {
    version: u32,
    job: serde_json::Value,
    /// The first `bytes` of the file hold all lines before the index `next`.
    bytes: u64,
    next: u128,
    examined: u64,
}

pub(super) struct Journal {
    file: File,
    bookmark: Bookmark,
    bookmark_path: PathBuf,
    saved: Instant,
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

impl Journal {
    pub(super) fn open(
        path: &Path,
        job: serde_json::Value,
        resume: bool,
        survey: &Survey,
        summary: &mut Summary,
        budget: &Budget,
    ) -> Result<Journal, Failure> {
        let opened =
            File::options().read(true).write(true).create(true).truncate(!resume).open(path);
        let file = opened
            .map_err(|error| Error::input(format!("cannot write {}: {error}", path.display())))?;
        let bookmark = Bookmark { version: VERSION, job, bytes: 0, next: 0, examined: 0 };
        let mut journal = Journal {
            file,
            bookmark,
            bookmark_path: with_ending(path, ".resume"),
            saved: Instant::now(),
        };
        if resume {
            journal.recover(survey, summary, budget)?;
        }
        if journal.bookmark.bytes == 0 {
            journal.write(survey.format.header())?;
        }
        journal.save()?;
        Ok(journal)
    }

    /// Counts the whole lines that are there, and cuts off a last one that is not whole.
    fn recover(
        &mut self,
        survey: &Survey,
        summary: &mut Summary,
        budget: &Budget,
    ) -> Result<(), Failure> {
        let earlier: Option<Bookmark> = fs::read(&self.bookmark_path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if let Some(other) = earlier
            .as_ref()
            .filter(|earlier| earlier.version != VERSION || earlier.job != self.bookmark.job)
        {
            return Err(
                Error::input(format!("the file belongs to another survey: {}", other.job)).into()
            );
        }
        let (mut reader, mut line) = (BufReader::new(&self.file), Vec::new());
        let (mut bytes, mut last) = (0, None);
        while (&mut reader).take(2 * MAX_TEXT as u64).read_until(b'\n', &mut line)? > 0
            && line.ends_with(b"\n")
        {
            budget.check()?;
            bytes += line.len() as u64;
            if line != survey.format.header().as_bytes() {
                last = Some(survey.recount(&String::from_utf8_lossy(&line), summary)?);
            }
            line.clear();
        }
        let bookmark = &mut self.bookmark;
        if let Some(earlier) =
            earlier.filter(|earlier| earlier.bytes <= bytes && earlier.next <= survey.count())
        {
            *bookmark = earlier;
        }
        if let Some(position) = last.filter(|_| bookmark.bytes < bytes) {
            let (next, more) = survey.find(&position, bookmark.next, budget)?;
            (bookmark.next, bookmark.examined) = (next, bookmark.examined.saturating_add(more));
        }
        (bookmark.bytes, summary.examined) = (bytes, bookmark.examined);
        self.file.set_len(bytes)?;
        self.file.seek(SeekFrom::End(0))?;
        Ok(())
    }

    pub(super) fn next(&self) -> u128 {
        self.bookmark.next
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.bookmark.bytes += text.len() as u64;
        self.file.write_all(text.as_bytes())
    }

    pub(super) fn append(&mut self, chunk: &Chunk, summary: &Summary) -> io::Result<()> {
        self.write(&chunk.lines)?;
        (self.bookmark.next, self.bookmark.examined) = (chunk.end, summary.examined);
        if self.saved.elapsed() > Duration::from_secs(1) { self.save() } else { Ok(()) }
    }

    /// By a rename, so that a kill leaves the old bookmark or the new. A device has none.
    fn save(&mut self) -> io::Result<()> {
        self.saved = Instant::now();
        if !self.file.metadata()?.is_file() {
            return Ok(());
        }
        let draft = with_ending(&self.bookmark_path, ".new");
        fs::write(&draft, serde_json::to_vec(&self.bookmark)?)?;
        fs::rename(draft, &self.bookmark_path)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        if self.bookmark_path.exists() { fs::remove_file(self.bookmark_path) } else { Ok(()) }
    }
}
