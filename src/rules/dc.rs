const LOWEST_LEVEL: i32 = -1;
const DC_BY_LEVEL: [i32; 27] = [
    13, 14, 15, 16, 18, 19, 20, 22, 23, 24, 26, 27, 28, 30, 31, 32, 34, 35, 36, 38, 39, 40, 42, 44,
    46, 48, 50,
];

/// The DC for a level from −1 to 25. A level outside that range counts as the nearest one in it.
///
/// ```
/// use bigtop::rules::dc_by_level;
/// assert_eq!([-1, 1, 3, 20, 25].map(dc_by_level), [13, 15, 18, 40, 50]);
/// ```
pub fn dc_by_level(level: i32) -> i32 {
    let index = level.max(LOWEST_LEVEL).abs_diff(LOWEST_LEVEL) as usize;
    DC_BY_LEVEL[index.min(DC_BY_LEVEL.len() - 1)]
}
