//! Runs another program, and copes if it crashes, hangs or prints without end.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

#[cfg(not(target_family = "wasm"))]
use command_group::{CommandGroup, GroupChild};
#[cfg(target_family = "wasm")]
use no_groups::{CommandGroup, GroupChild};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit, quote};

use super::error_tail::ErrorTail;

/// The maximum number of bytes that a program may print in answer to one request.
const MAX_OUTPUT: usize = 4 << 20;
/// Longer lines are split. A Botzone bot may store 200 KB in one line of JSON, and escapes make
/// that line longer.
const MAX_LINE: u64 = 2 << 20;

/// Splits a command line into words, as a shell does. However, a backslash escapes only a space or
/// a quote, so that Windows paths keep their backslashes.
fn words(command: &str) -> Result<Vec<String>, Error> {
    let mut escaped = String::new();
    let mut symbols = command.chars().peekable();
    let mut quoted = None;
    while let Some(symbol) = symbols.next() {
        escaped.push(symbol);
        match symbol {
            '\\' if quoted != Some('\'') => {
                escaped.push(symbols.next_if(|next| " '\"".contains(*next)).unwrap_or('\\'))
            }
            '\'' | '"' if quoted.is_none() => quoted = Some(symbol),
            _ if quoted == Some(symbol) => quoted = None,
            _ => {}
        }
    }
    let words = shlex::split(&escaped).filter(|words| !words.is_empty());
    words.ok_or_else(|| Error::input(format!("{} is not a valid command", quote(command))))
}

/// Splits a command into words, and checks that it can be started, by starting it and killing it
/// at once. A program that starts and then fails is not detected here.
pub(super) fn startable(command: &str) -> Result<Vec<String>, Error> {
    let words = words(command)?;
    if let Some(script) = script(&words).filter(|script| !Path::new(script).exists()) {
        let cause = format!("there is no file {}", script.escape_debug());
        return Err(Error::input(format!("{} does not start: {cause}", quote(command))));
    }
    Process::start(&words, &mut ErrorTail::default()).map(|_| words)
}

/// The file that a command such as `python3 bot.py` gives to a well-known interpreter.
fn script(words: &[String]) -> Option<&String> {
    let program = Path::new(&words[0]).file_stem()?.to_str()?;
    let extension = match program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        // These always take the name of the file in full.
        "python" | "pypy" | "py" | "ruby" | "perl" => "",
        "node" => ".js",
        "java" => ".jar",
        "sh" | "bash" => ".sh",
        _ => return None,
    };
    // Any other option may change what the next word means.
    let first = words[1..].iter().find(|word| !["-u", "-jar"].contains(&word.as_str()))?;
    Some(first).filter(|word| !word.starts_with('-') && word.ends_with(extension))
}

/// A running program. Dropping this kills the program and every process that it started.
pub(super) struct Process {
    child: GroupChild,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    printed: usize,
    /// When to close the input if the program has printed nothing by then.
    close_at: Option<Instant>,
}

impl Process {
    /// `words` are the program and its arguments. No shell is involved. `errors` is replaced by
    /// the standard error of the new process.
    pub(super) fn start(words: &[String], errors: &mut ErrorTail) -> Result<Process, Error> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let started = command.group_spawn();
        let mut child = started.map_err(|error| {
            Error::input(format!("{} does not start: {error}", quote(&words[0])))
        })?;

        // Each pipe gets its own thread, because it blocks if the program does not read or write.
        *errors = child.inner().stderr.take().map(ErrorTail::follow).unwrap_or_default();
        let (input, requests) = mpsc::channel::<String>();
        if let Some(mut stdin) = child.inner().stdin.take() {
            std::thread::spawn(move || {
                requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
            });
        }
        let (lines, output) = mpsc::sync_channel(16);
        if let Some(mut stdout) = child.inner().stdout.take().map(BufReader::new) {
            std::thread::spawn(move || {
                loop {
                    let mut line = Vec::new();
                    let read = (&mut stdout).take(MAX_LINE).read_until(b'\n', &mut line);
                    if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
                        break;
                    }
                }
            });
        }
        Ok(Process { child, input: Some(input), output, printed: 0, close_at: None })
    }

    /// Sends a line. A failed write is ignored here, and shows up later as a missing answer.
    pub(super) fn send(&mut self, text: &str) {
        self.printed = 0;
        self.input.as_ref().map(|input| input.send(format!("{text}\n")));
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Closes the input unless the program prints a line within `wait`.
    pub(super) fn close_input_if_silent(&mut self, wait: Duration) {
        self.close_at = Some(Instant::now() + wait);
    }

    pub(super) fn has_input(&self) -> bool {
        self.input.is_some()
    }

    /// Returns the next line, trimmed, or `None` once the output has ended.
    pub(super) fn line(&mut self, deadline: &Budget) -> Result<Option<String>, Error> {
        Ok(self.exact_line(deadline)?.map(|line| line.trim().to_owned()))
    }

    /// The next line, with only its line end removed.
    pub(super) fn exact_line(&mut self, deadline: &Budget) -> Result<Option<String>, Error> {
        loop {
            check(deadline)?;
            match self.output.recv_timeout(Duration::from_millis(20)) {
                Ok(line) => {
                    // Each line counts 32 extra bytes, so that a flood of empty lines also reaches
                    // the limit soon.
                    self.printed += line.len() + 32;
                    if self.printed > MAX_OUTPUT {
                        return Err(Error::input("it floods its output"));
                    }
                    self.close_at = None;
                    let line = String::from_utf8_lossy(&line);
                    return Ok(Some(line.trim_end_matches(['\n', '\r']).to_owned()));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {
                    if self.close_at.is_some_and(|time| Instant::now() >= time) {
                        self.close_input();
                    }
                    // If the program has exited, kill its child processes, which would keep the
                    // pipe open.
                    if matches!(self.child.inner().try_wait(), Ok(Some(_))) {
                        self.child.kill().ok();
                    }
                }
            }
        }
    }

    /// Waits for the program to exit, and fails unless its exit status is success.
    pub(super) fn finish(&mut self, deadline: &Budget) -> Result<(), Error> {
        loop {
            match self.child.inner().try_wait() {
                Ok(Some(status)) if status.success() => return Ok(()),
                Ok(Some(status)) => return Err(Error::input(format!("it crashed ({status})"))),
                _ => check(deadline)?,
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn check(deadline: &Budget) -> Result<(), Error> {
    deadline.check().map_err(|limit| match limit {
        Limit::Time => Error::input("it hangs: no answer came in time"),
        limit => limit.into(),
    })
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.inner().wait().ok();
    }
}

/// Replacements for `command_group` in the browser, where starting a program always fails.
#[cfg(target_family = "wasm")]
mod no_groups {
    pub(super) use std::process::Child as GroupChild;

    pub(super) trait CommandGroup {
        fn group_spawn(&mut self) -> std::io::Result<GroupChild> {
            Err(std::io::ErrorKind::Unsupported.into())
        }

        fn inner(&mut self) -> &mut Self {
            self
        }
    }

    impl CommandGroup for std::process::Command {}
    impl CommandGroup for GroupChild {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_escapes_only_spaces_and_quotes() {
        assert_eq!(words(r"C:\bots\a.exe 'two words'").unwrap(), [r"C:\bots\a.exe", "two words"]);
        assert_eq!(words(r"my\ bot").unwrap(), ["my bot"]);
    }

    #[test]
    fn an_empty_command_or_an_open_quote_is_refused() {
        assert!(words("  ").is_err());
        assert!(words("bot 'open").is_err());
    }
}
