//! A copy of unsaved work that outlives a crash.
//!
//! Each window writes to a folder of its own, and holds a lock in it. The system lets go of the
//! lock however the process ends, so a folder that can be locked is one whose window has gone.
//!
//! A small campaign is written whole each time. A large one is written once, and after that only
//! its [`Changes`] are, until they are large too.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::{Duration, SystemTime},
};

use jiff::Timestamp;

use super::{Cause, FileError, Source, changes::Changes, disk, format, write_own};
use crate::campaign::Campaign;

pub(super) const FOLDER: &str = "recovery";
const LOCK: &str = "lock";
const COPY: &str = "unsaved.bigtop";
const CHANGES: &str = "unsaved.changes";
/// Spares the disk while someone types or drags.
const BETWEEN_WRITES: Duration = Duration::from_millis(500);
/// The most bytes that are written again and again.
const SMALL_WRITE: usize = 128 << 10;

/// A campaign that differs from its file, or has none yet.
#[derive(Clone)]
pub(crate) struct Unsaved {
    pub(crate) campaign: Campaign,
    pub(crate) source: Option<Source>,
}

/// What one of the app's own copies held.
#[derive(Clone)]
pub(crate) struct Recovered {
    pub(crate) work: Unsaved,
    /// Whether later changes were kept beside it, and cannot be read.
    pub(crate) lacks_changes: bool,
}

impl Recovered {
    pub(crate) const LACKS_CHANGES: &str =
        "The latest changes to this copy are damaged, so this is the work as it was before them.";
}

/// Keeps one window's copy up to date, from another thread.
pub(crate) struct Recovery {
    shared: Arc<Shared>,
    wake: SyncSender<()>,
}

/// Two locks, so that leaving an order never waits for the disk.
struct Shared {
    order: Mutex<Option<Order>>,
    writer: Mutex<Writer>,
}

struct Order {
    work: Option<Unsaved>,
    inherited: Option<Arc<WindowFolder>>,
}

impl Recovery {
    /// `complain` hears when copies stop being written: once, until one is written again.
    pub(crate) fn start(own_folder: &Path, complain: impl Fn(FileError) + Send + 'static) -> Self {
        let writer = Writer {
            folder: own_folder.join(FOLDER),
            window: None,
            base: None,
            is_failing: false,
            complain: Box::new(complain),
        };
        let shared = Arc::new(Shared { order: Mutex::default(), writer: Mutex::new(writer) });
        let (wake, woken) = sync_channel(1);
        let orders = Arc::clone(&shared);
        thread::spawn(move || {
            for () in woken {
                orders.flush();
                thread::sleep(BETWEEN_WRITES);
            }
        });
        Self { shared, wake }
    }

    /// Has the copy replaced by `work`, or removed when there is nothing to lose. If the work came
    /// from an abandoned copy, that one becomes this window's, so there is never none or two.
    pub(crate) fn keep(&self, work: Option<Unsaved>, came_from: Option<Abandoned>) {
        let mut order = lock(&self.shared.order);
        let earlier = order.take().and_then(|order| order.inherited);
        *order = Some(Order { work, inherited: came_from.map(|copy| copy.window).or(earlier) });
        // A full channel means that the writer is about to look anyway.
        let _ = self.wake.try_send(());
    }

    /// Waits until the copy is up to date.
    pub(crate) fn flush(&self) {
        self.shared.flush();
    }

    /// [`Self::flush`], for another thread to call.
    pub(crate) fn flusher(&self) -> impl Fn() + Send + use<> {
        let shared = Arc::clone(&self.shared);
        move || shared.flush()
    }
}

/// A panic in the window unwinds through here.
impl Drop for Recovery {
    fn drop(&mut self) {
        self.flush();
        lock(&self.shared.writer).window = None;
    }
}

impl Shared {
    fn flush(&self) {
        let mut writer = lock(&self.writer);
        let order = lock(&self.order).take();
        if let Some(order) = order {
            writer.carry_out(order);
        }
    }
}

/// A panic is when the copy matters most, so a poisoned lock is used all the same.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Writer {
    folder: PathBuf,
    window: Option<Arc<WindowFolder>>,
    /// What the window's copy holds, if it was written from here.
    base: Option<String>,
    is_failing: bool,
    complain: Box<dyn Fn(FileError) + Send>,
}

impl Writer {
    fn carry_out(&mut self, Order { work, inherited }: Order) {
        if inherited.is_some() || work.is_none() {
            self.base = None;
        }
        let left = inherited.and_then(|inherited| self.window.replace(inherited));
        let outcome = match work {
            Some(work) => self.write(&work),
            None => self.window.take().map_or(Ok(()), |window| window.remove()),
        };
        let outcome = outcome.and(left.map_or(Ok(()), |window| window.remove()));
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let (Err(error), false) = (outcome, was_failing) {
            (self.complain)(error);
        }
    }

    fn write(&mut self, work: &Unsaved) -> Result<(), FileError> {
        let window = match self.window.take().filter(|window| window.folder.exists()) {
            Some(window) => window,
            None => WindowFolder::create(&self.folder)
                .map_err(|error| Cause::Io(error).at(&self.folder))?,
        };
        let copy = self.window.insert(window).folder.join(COPY);
        let text = format::render_unsaved(work).map_err(|cause| cause.at(&copy))?;
        if text.len() > SMALL_WRITE
            && let Some(base) = self.base.as_ref().filter(|_| copy.exists())
            && let Ok(changes) = serde_json::to_vec(&Changes::between(base, &text))
            && changes.len() <= SMALL_WRITE
        {
            return write_own(&copy.with_file_name(CHANGES), &changes);
        }
        self.base = None;
        write_own(&copy, text.as_bytes())?;
        // Changes that outlive their base are ignored, since they are older than the new one.
        let _ = fs::remove_file(copy.with_file_name(CHANGES));
        self.base = Some(text);
        Ok(())
    }
}

/// The text of any file, and whether it lacks changes. A recovery copy comes with those that are
/// kept beside it, unless they are damaged.
pub(super) fn read_with_changes(path: &Path) -> Result<(String, bool), FileError> {
    if !path.ends_with(COPY) {
        return Ok((disk::read_text(path)?, false));
    }
    // In this order, a copy that its window rewrites meanwhile is read as the newer of the two.
    let beside = path.with_file_name(CHANGES);
    let (changed, changes) = (modified(&beside), disk::read_bytes(&beside).ok());
    let text = disk::read_text(path)?;
    let changes = changes.and_then(|bytes| serde_json::from_slice::<Changes>(&bytes).ok());
    Ok(match changes.and_then(|changes| changes.apply(&text)) {
        Some(later) => (later, false),
        None => (text, changed.is_some() && changed >= modified(path)),
    })
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

pub(super) fn read_unsaved(copy: &Path) -> Result<Recovered, FileError> {
    let (text, lacks_changes) = read_with_changes(copy)?;
    let work = format::parse_unsaved(&text).map_err(|cause| cause.at(copy))?;
    Ok(Recovered { work, lacks_changes })
}

/// A folder for one copy, locked for as long as this lives.
struct WindowFolder {
    folder: PathBuf,
    lock: File,
}

impl WindowFolder {
    fn create(parent: &Path) -> io::Result<Arc<Self>> {
        let folder = parent.join(format!("{:016x}", rand::random::<u64>()));
        fs::create_dir_all(&folder)?;
        let lock = disk::open_to_lock(&folder.join(LOCK))?;
        lock.lock()?;
        Ok(Arc::new(Self { folder, lock }))
    }

    /// `None` while another window has it.
    fn claim(folder: PathBuf) -> Option<Self> {
        let lock = disk::open_to_lock(&folder.join(LOCK)).ok()?;
        lock.try_lock().ok().map(|()| Self { folder, lock })
    }

    fn remove(&self) -> Result<(), FileError> {
        // First, or a kill could leave the copy without its changes, and so out of date.
        let _ = fs::remove_file(self.folder.join(COPY));
        match fs::remove_dir_all(&self.folder) {
            Err(error) if self.folder.join(COPY).exists() => Err(Cause::Io(error).at(&self.folder)),
            _ => Ok(()),
        }
    }
}

impl Drop for WindowFolder {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting shares the file.
        let _ = self.lock.unlock();
    }
}

/// A copy whose window has gone. No other window is offered it while a clone of this lives.
#[derive(Clone)]
pub(crate) struct Abandoned {
    window: Arc<WindowFolder>,
    pub(crate) time: Timestamp,
}

impl Abandoned {
    /// The latest first. Copies that hold nothing but what their file does are cleared away.
    pub(crate) fn find(own_folder: &Path) -> Vec<(Self, Result<Recovered, FileError>)> {
        let windows = disk::entries(&own_folder.join(FOLDER)).filter_map(WindowFolder::claim);
        let mut found: Vec<_> = windows.filter_map(Self::examine).collect();
        found.sort_by_key(|(copy, _)| Reverse(copy.time));
        found
    }

    fn examine(window: WindowFolder) -> Option<(Self, Result<Recovered, FileError>)> {
        let copy = window.folder.join(COPY);
        let work = read_unsaved(&copy);
        let lacks_changes = work.as_ref().is_ok_and(|found| found.lacks_changes);
        let is_needless = match work.as_ref().map(|found| &found.work) {
            Ok(Unsaved { campaign, source }) => source.as_ref().is_some_and(|source| {
                super::load(&source.path).is_ok_and(|saved| saved.campaign == *campaign)
            }),
            Err(_) => matches!(copy.try_exists(), Ok(false)),
        };
        if is_needless && !lacks_changes {
            window.remove().unwrap_or_else(|error| log::warn!("{error}"));
            return None;
        }
        let changed = modified(&window.folder.join(CHANGES)).filter(|_| !lacks_changes);
        let written = modified(&copy).max(changed);
        let time = written.and_then(|time| time.try_into().ok()).unwrap_or_else(Timestamp::now);
        Some((Self { window: Arc::new(window), time }, work))
    }

    pub(crate) fn discard(&self) -> Result<(), FileError> {
        self.window.remove()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::circus::Show;

    fn keep(recovery: &Recovery, campaign: &Campaign) {
        recovery.keep(Some(Unsaved { campaign: campaign.clone(), source: None }), None);
        recovery.flush();
    }

    #[test]
    fn a_copy_is_offered_once_its_window_has_gone_and_to_one_window_only() {
        let folder = tempfile::tempdir().unwrap();
        let recovery = Recovery::start(folder.path(), |error| panic!("{error}"));
        keep(&recovery, &Campaign::founded());
        assert!(Abandoned::find(folder.path()).is_empty());
        drop(recovery);

        let found = Abandoned::find(folder.path());
        assert_eq!((found.len(), Abandoned::find(folder.path()).len()), (1, 0));
        found[0].0.discard().unwrap();
        drop(found);
        assert!(Abandoned::find(folder.path()).is_empty());
    }

    #[test]
    fn typing_into_a_large_campaign_writes_little_and_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let show = |notes| Show { notes, ..Show::default() };
        let shows: Vec<_> = (0..10).map(|number| show(number.to_string().repeat(50_000))).collect();
        let mut campaign = Campaign { shows: shows.into(), ..Campaign::default() };
        let recovery = Recovery::start(folder.path(), |error| panic!("{error}"));
        keep(&recovery, &campaign);
        let window = disk::entries(&folder.path().join(FOLDER)).next().unwrap();
        let (copy, changes) = (window.join(COPY), window.join(CHANGES));
        let first = fs::read(&copy).unwrap();

        for letter in ['a', 'b'] {
            campaign.name.push(letter);
            keep(&recovery, &campaign);
            assert!(fs::read(&copy).unwrap() == first && fs::read(&changes).unwrap().len() < 500);
            assert!(Campaign::load(&copy).unwrap().0 == campaign);
        }

        campaign.add_show(show("x".repeat(2 * SMALL_WRITE))).unwrap();
        keep(&recovery, &campaign);
        assert!(!changes.exists());
        campaign.name.push('c');
        keep(&recovery, &campaign);
        drop(recovery);
        let found = || Abandoned::find(folder.path()).remove(0).1.unwrap();
        assert!(found().work.campaign == campaign && !found().lacks_changes);

        let sound = fs::read_to_string(&changes).unwrap();
        for damaged in [&sound[..40], &sound.replace("abc", "abx"), ""] {
            fs::write(&changes, damaged).unwrap();
            assert!(found().work.campaign.name.ends_with("ab") && found().lacks_changes);
            assert_eq!(Campaign::load(&copy).unwrap().1, [Recovered::LACKS_CHANGES]);
        }
        // As a kill leaves them, between the writing of a new copy and their removal.
        let outlived = File::options().write(true).open(&changes).unwrap();
        outlived.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(!found().lacks_changes);
    }
}
