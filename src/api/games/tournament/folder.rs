//! The folder of a tournament: one record for each game, and a journal from which it resumes.
//!
//! The journal has a version line, a line of JSON with the settings, and a line of JSON for each
//! game. A game counts as played once its whole line is in the journal. That line includes the
//! record, so a record that was not yet written when the process was killed is written later.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use upstar_formats::files::{cannot_write, check_writable, not_replaced, write_new_file};
use upstar_values::error::Error;

use super::TournamentGame;

const JOURNAL: &str = "tournament.journal";
const VERSION: &str = "upstar tournament 1";

/// Everything that must stay the same when a tournament resumes, by name.
pub(super) type Settings = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Entry {
    game: TournamentGame,
    record: String,
}

pub(super) struct Folder {
    path: PathBuf,
    extension: &'static str,
    /// The journal, which is locked while it is open.
    journal: File,
    /// The length of the journal without any incomplete last line.
    length: u64,
    settings: Option<Settings>,
    entries: Vec<Entry>,
}

fn damaged(folder: &Path) -> Error {
    not_replaced(
        &folder.join(JOURNAL),
        "is damaged, or is not a journal that this version can read",
    )
}

/// The part of a player's name that is safe in a file name on any system.
fn in_file_name(name: &str) -> String {
    name.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}

impl Folder {
    /// Locks and reads the journal, which is created if it is missing.
    pub(super) fn open(path: &Path, extension: &'static str) -> Result<Folder, Error> {
        let name = path.join(JOURNAL);
        let failed = |error: io::Error| cannot_write(&name, &error);
        let files = fs::create_dir_all(path).and_then(|()| fs::read_dir(path)).map_err(failed)?;
        let is_game = |file: fs::DirEntry| file.file_name().to_string_lossy().starts_with("game-");
        if files.flatten().any(is_game) && !fs::metadata(&name).is_ok_and(|old| old.len() > 0) {
            return Err(not_replaced(path, "holds other games"));
        }
        check_writable(&path.join("game"))?;
        let mut journal = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&name)
            .map_err(failed)?;
        if matches!(journal.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(not_replaced(path, "is in use by a tournament that is still running"));
        }
        let mut bytes = Vec::new();
        journal.read_to_end(&mut bytes).map_err(failed)?;
        let version = format!("{VERSION}\n");
        if !bytes.starts_with(version.as_bytes()) && !version.as_bytes().starts_with(&bytes) {
            return Err(damaged(path));
        }
        let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let mut lines = bytes[..length].split_inclusive(|&byte| byte == b'\n').skip(1);
        let settings: Option<Settings> =
            lines.next().map(serde_json::from_slice).transpose().map_err(|_| damaged(path))?;
        let entries = lines
            .map(serde_json::from_slice)
            .collect::<Result<_, _>>()
            .map_err(|_| damaged(path))?;
        let length = if settings.is_some() { length as u64 } else { 0 };
        Ok(Folder { path: path.to_owned(), extension, journal, length, settings, entries })
    }

    /// The seed of the tournament that the folder holds, if it holds one.
    pub(super) fn seed(&self) -> Option<u64> {
        self.settings.as_ref()?.get("seed")?.parse().ok()
    }

    /// Checks that the folder is new or belongs to this tournament, and returns its games.
    pub(super) fn resume(
        &mut self,
        settings: &Settings,
        is_scheduled: impl Fn(&TournamentGame) -> bool,
    ) -> Result<Vec<TournamentGame>, Error> {
        let Some(saved) = &self.settings else {
            self.append(&format!("{VERSION}\n{}", serde_json::json!(settings)))?;
            return Ok(Vec::new());
        };
        if let Some(name) = settings.keys().find(|&name| saved.get(name) != settings.get(name)) {
            let old = saved.get(name).map_or("", String::as_str).replace(char::is_control, " ");
            let cause = format!("holds another tournament, whose {name} is {}", old.trim());
            return Err(not_replaced(&self.path, &cause));
        }
        let mut numbers = HashSet::new();
        let entries = std::mem::take(&mut self.entries);
        if !entries
            .iter()
            .all(|Entry { game, .. }| is_scheduled(game) && numbers.insert(game.number))
        {
            return Err(damaged(&self.path));
        }
        entries.into_iter().map(|entry| self.write_record(&entry).map(|()| entry.game)).collect()
    }

    /// Saves a game that has just ended.
    pub(super) fn add(&mut self, game: &TournamentGame, record: String) -> Result<(), Error> {
        let entry = Entry { game: game.clone(), record };
        self.append(&serde_json::json!(entry).to_string())?;
        self.write_record(&entry)
    }

    /// Adds a line to the journal, in place of any incomplete last line.
    fn append(&mut self, line: &str) -> Result<(), Error> {
        let text = format!("{line}\n");
        let mut write = || {
            self.journal.set_len(self.length)?;
            self.journal.seek(SeekFrom::End(0))?;
            self.journal.write_all(text.as_bytes())?;
            self.journal.sync_data()
        };
        write().map_err(|error| cannot_write(&self.path.join(JOURNAL), &error))?;
        self.length += text.len() as u64;
        Ok(())
    }

    /// Writes a game's record, unless its file exists.
    fn write_record(&self, Entry { game, record }: &Entry) -> Result<(), Error> {
        let [a, b] = game.players.each_ref().map(|name| in_file_name(name));
        let name = format!("game-{:03}-{a}-{b}.{}", game.number, self.extension);
        write_new_file(&self.path.join(name), record.as_bytes()).map(drop)
    }
}
