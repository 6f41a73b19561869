//! Used buffers. Fresh pages from the system cost more than the arithmetic done in them.

use crate::rules::pad;

#[derive(Default)]
pub(super) struct Spare(Vec<Vec<f64>>);

impl Spare {
    const MOST: usize = 3;

    pub(super) fn zeroed(&mut self, len: usize) -> Vec<f64> {
        let mut buffer = self.0.pop().unwrap_or_default();
        buffer.clear();
        buffer.reserve_exact(len);
        pad(&mut buffer, len);
        buffer
    }

    pub(super) fn keep(&mut self, buffer: Vec<f64>) {
        if self.0.len() < Self::MOST {
            self.0.push(buffer);
        }
    }
}
