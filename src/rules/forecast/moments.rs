use super::rise::Rise;

/// Sums over some results of a show, each times its chance. `e` is Excitement and `a` Anticipation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub(super) chance: f64,
    pub(super) e: f64,
    pub(super) a: f64,
    pub(super) ee: f64,
    pub(super) ea: f64,
    pub(super) aa: f64,
    pub(super) maximum: f64,
}

impl Moments {
    /// Adds one result.
    pub(super) fn add(&mut self, rise: Rise, excitement: i32, chance: f64) {
        let [e, a, maximum] = [excitement, rise.anticipation, rise.maximum].map(f64::from);
        let result = Self { chance: 1.0, e, a, ee: e * e, ea: e * a, aa: a * a, maximum };
        self.add_sequence(&Self::nothing(chance), &result);
    }

    pub(super) fn nothing(chance: f64) -> Self {
        Self { chance, ..Self::default() }
    }

    /// Adds the results that are one of `first`, followed by one of `then`.
    pub(super) fn add_sequence(&mut self, first: &Self, then: &Self) {
        let (p, q) = (first.chance, then.chance);
        self.chance += p * q;
        self.e += first.e * q + p * then.e;
        self.a += first.a * q + p * then.a;
        self.maximum += first.maximum * q + p * then.maximum;
        self.ee += first.ee * q + 2.0 * first.e * then.e + p * then.ee;
        self.aa += first.aa * q + 2.0 * first.a * then.a + p * then.aa;
        self.ea += first.ea * q + first.e * then.a + first.a * then.e + p * then.ea;
    }
}
