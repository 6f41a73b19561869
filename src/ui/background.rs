//! Work off the UI thread, and answers that are kept until their question changes.

use std::{
    any::Any,
    marker::PhantomData,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{Receiver, TryRecvError, channel},
    },
};

use egui::Context;

use crate::rules::odds::Cancel;

type Boxed = Box<dyn Any + Send>;

/// Starts jobs, and repaints the window when one ends.
#[derive(Clone)]
pub(crate) struct Jobs {
    ctx: Context,
    tally: Arc<Tally>,
}

/// What tests wait on.
#[derive(Default)]
struct Tally {
    started: AtomicUsize,
    ended: AtomicUsize,
    has_panicked: AtomicBool,
}

impl Jobs {
    pub(crate) fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), tally: Arc::default() }
    }

    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        let (result, cancel) = self.spawn(Box::new(move |cancel| Box::new(work(cancel))));
        Job { result, cancel, of: PhantomData }
    }

    /// Not generic, so that a thread and a channel are compiled once.
    fn spawn(&self, work: Box<dyn FnOnce(&Cancel) -> Boxed + Send>) -> (Receiver<Boxed>, Cancel) {
        let (sender, result) = channel();
        let cancel = Cancel::default();
        let (jobs, watched) = (self.clone(), cancel.clone());
        self.tally.started.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            match catch_unwind(AssertUnwindSafe(move || sender.send(work(&watched)))) {
                Ok(Ok(())) => jobs.ctx.request_repaint(),
                // It was cancelled, and no one is waiting.
                Ok(Err(_)) => {}
                Err(_) => {
                    jobs.tally.has_panicked.store(true, Ordering::SeqCst);
                    jobs.ctx.request_repaint();
                }
            }
            jobs.tally.ended.fetch_add(1, Ordering::SeqCst);
        });
        (result, cancel)
    }

    #[cfg(feature = "test-support")]
    pub(crate) fn started(&self) -> usize {
        self.tally.started.load(Ordering::SeqCst)
    }

    /// Fails the test that asks, if a job has panicked.
    #[cfg(feature = "test-support")]
    pub(crate) fn is_busy(&self) -> bool {
        let is_busy = self.tally.ended.load(Ordering::SeqCst) < self.started();
        assert!(!self.tally.has_panicked.load(Ordering::SeqCst), "a background job has panicked");
        is_busy
    }
}

/// Work under way. Dropping it cancels the work.
pub(crate) struct Job<T> {
    result: Receiver<Boxed>,
    cancel: Cancel,
    of: PhantomData<T>,
}

impl<T: 'static> Job<T> {
    /// The result, once.
    pub(crate) fn finished(&self) -> Option<T> {
        self.poll().ok()
    }

    /// [`Self::finished`], which also tells work that is under way from work that has panicked.
    pub(crate) fn poll(&self) -> Result<T, TryRecvError> {
        Ok(*self.result.try_recv()?.downcast().expect("a job gives what it was started for"))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// A slow answer. A new question cancels the old one, whose answer stands until the next comes.
pub(crate) struct Memo<K, V> {
    question: Option<K>,
    job: Option<Job<V>>,
    answer: Option<V>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { question: None, job: None, answer: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Memo<K, V> {
    /// Call it in every frame. When `question` is new, `work` starts on a copy of `input`.
    pub(crate) fn ask<I: Clone + Send + 'static>(
        &mut self,
        jobs: &Jobs,
        question: K,
        input: &I,
        work: impl FnOnce(I, &Cancel) -> V + Send + 'static,
    ) {
        if self.question.as_ref() != Some(&question) {
            let input = input.clone();
            self.job = Some(jobs.start(|cancel| work(input, cancel)));
            self.question = Some(question);
        }
        if let Some(answer) = self.job.as_ref().and_then(Job::finished) {
            (self.answer, self.job) = (Some(answer), None);
        }
    }

    /// Stops any work under way. The latest answer stands, as a stale one.
    pub(crate) fn abandon(&mut self) {
        (self.question, self.job) = (None, None);
    }

    /// The latest answer, which may be to an earlier question.
    pub(crate) fn latest(&self) -> Option<&V> {
        self.answer.as_ref()
    }

    /// The answer to the latest question, if it has come.
    pub(crate) fn fresh(&self) -> Option<&V> {
        self.answer.as_ref().filter(|_| self.job.is_none() && self.question.is_some())
    }
}

/// A quick answer that is still too slow to work out in every frame.
pub(crate) struct Cached<K, V>(Option<(K, Arc<V>)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub(crate) fn get(&mut self, question: K, work: impl FnOnce() -> V) -> Arc<V> {
        if self.0.as_ref().is_some_and(|(asked, _)| *asked != question) {
            self.0 = None;
        }
        Arc::clone(&self.0.get_or_insert_with(|| (question, Arc::new(work()))).1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "a background job has panicked"]
    fn a_panic_in_a_job_fails_the_test_that_waits_for_it() {
        let jobs = Jobs::new(&Context::default());
        let _job: Job<()> = jobs.start(|_| panic!("a fault"));
        while jobs.is_busy() {
            std::thread::yield_now();
        }
    }
}
