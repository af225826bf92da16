//! The common names of objects of B3/S23.

/// The name of the object that has `apgcode`, if it is a well-known one.
pub fn of(apgcode: &str) -> Option<&'static str> {
    all().find(|(code, _)| *code == apgcode).map(|(_, name)| name)
}

/// Each apgcode with its name. The table has one of each on a line, with a space between.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("names.txt").lines().filter_map(|line| line.split_once(' '))
}
