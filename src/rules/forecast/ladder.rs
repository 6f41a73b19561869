/// Things laid end to end from 0 to 2³², each as long as it is likely.
pub(super) struct Ladder<T> {
    /// Each with the greatest height that it reaches.
    rungs: Vec<(u32, T)>,
    /// The first rung in each of many equal stretches, so that few heights need a search.
    signposts: Vec<u32>,
}

impl<T> Ladder<T> {
    pub(super) fn at(&self, height: u32) -> &T {
        let stretch = (u64::from(height) * self.signposts.len() as u64) >> u32::BITS;
        let mut index = self.signposts[stretch as usize] as usize;
        while self.rungs[index].0 < height {
            index += 1;
        }
        &self.rungs[index].1
    }
}

/// There is at least one, and their chances come to 1.
impl<T> FromIterator<(T, f64)> for Ladder<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(things: I) -> Self {
        const STRETCHES_PER_RUNG: usize = 8;
        let mut below = 0.0;
        let topped = things.into_iter().map(|(thing, chance)| {
            below += chance;
            ((below * f64::from(u32::MAX)) as u32, thing)
        });
        let mut rungs: Vec<_> = topped.collect();
        if let Some((top, _)) = rungs.last_mut() {
            *top = u32::MAX;
        }
        let (stretches, mut signposts) = ((STRETCHES_PER_RUNG * rungs.len()) as u64, Vec::new());
        for (index, (top, _)) in (0..).zip(&rungs) {
            let last_stretch = (u64::from(*top) * stretches) >> u32::BITS;
            signposts.resize(last_stretch as usize + 1, index);
        }
        Self { rungs, signposts }
    }
}
