//! Plans, plays and prints the shows of a Pathfinder 2e travelling circus.
//!
//! The window is the product. As a library it loads a campaign and gives a show's exact odds:
//!
//! ```
//! let (campaign, _warnings) = bigtop::Campaign::load("assets/sample.bigtop")?;
//! let odds = campaign.odds(None)?;
//! assert!((odds.above + odds.tie + odds.below - 1.0).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod app;
mod campaign;
mod fonts;
mod import;
mod library;
mod print;
pub mod rules;
mod storage;
mod ui;

#[cfg(feature = "test-support")]
#[doc(hidden)]
pub use self::app::testing;
pub use self::{api::Campaign, app::run, campaign::ShowError, storage::FileError};
