//! Single rows of named lists, which games evaluate as lists of their own.

use crate::binding::lower::List;
use crate::binding::node::{Check, Row};

/// Where each row stands, list by list and from top to bottom.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline(Vec<Place>);

#[derive(Clone, Copy, Debug)]
struct Place {
    list: usize,
    /// The number of the group that it is in.
    group: Option<usize>,
    index: usize,
}

impl Outline {
    pub fn of(lists: &[List]) -> Self {
        let mut outline = Self::default();
        lists.iter().enumerate().for_each(|(list, it)| outline.add(list, None, &it.rows));
        outline
    }

    fn add(&mut self, list: usize, group: Option<usize>, rows: &[Row]) {
        for (index, row) in rows.iter().enumerate() {
            self.0.push(Place { list, group, index });
            self.add(list, Some(self.0.len() - 1), members(row));
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The numbers of a list's rows.
    pub fn numbers(&self, list: usize) -> std::ops::Range<usize> {
        self.0.partition_point(|it| it.list < list)..self.0.partition_point(|it| it.list <= list)
    }

    /// The number of the row with this index at each level of groups.
    pub fn number_at(&self, list: usize, path: &[usize]) -> Option<usize> {
        let step = |group, index: &usize| {
            let is_it = |at: &usize| (self.0[*at].group, self.0[*at].index) == (group, *index);
            self.numbers(list).find(is_it).map(Some)
        };
        path.iter().try_fold(None, step)?
    }

    /// The index of a row at each level of groups.
    #[cfg(feature = "record")]
    pub fn path_to(&self, number: Option<usize>) -> Vec<usize> {
        let places =
            std::iter::successors(number.map(|it| self.0[it]), |it| Some(self.0[it.group?]));
        let mut path = Vec::from_iter(places.map(|place| place.index));
        path.reverse();
        path
    }

    /// The index of the list that holds a row.
    pub fn list_of(&self, number: usize) -> Option<usize> {
        self.0.get(number).map(|place| place.list)
    }

    pub fn row<'a>(&self, number: usize, list: &'a List) -> Option<&'a Row> {
        let Place { group, index, .. } = *self.0.get(number)?;
        match group {
            Some(group) => members(self.row(group, list)?).get(index),
            None => list.rows.get(index),
        }
    }
}

fn members(row: &Row) -> &[Row] {
    if let Check::Group(rows) | Check::Off(rows) = &row.check { rows } else { &[] }
}
