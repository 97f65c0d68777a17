//! The objects that run something, in the order of their turns.

use rustc_hash::FxHashMap;

use super::attachment::Attachment;
use super::{DrawId, InstanceId};
use crate::Object;

/// An object's place in the order. It holds until the roster is [tidied](Roster::tidy).
pub(super) type Rank = usize;

/// Where an attachment lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub rank: Rank,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub object: Object,
    pub draw_id: DrawId,
    /// By sort, and within a sort as they were attached.
    pub attachments: Vec<Attachment>,
    /// Whether all that it should run does run, and nothing else. While its object stays active, a
    /// tick then has nothing to start or stop. Any change to the member takes this back.
    pub is_settled: bool,
}

impl Member {
    #[inline]
    fn unsettled(&mut self) -> &mut Self {
        self.is_settled = false;
        self
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// A removed object leaves a gap, so that removing does not move the others.
    members: Vec<Option<Member>>,
    ranks: FxHashMap<Object, Rank>,
    owners: FxHashMap<InstanceId, Object>,
}

impl Roster {
    /// One more than the last rank.
    #[inline]
    pub fn end(&self) -> Rank {
        self.members.len()
    }

    pub fn members(&self) -> impl Iterator<Item = (Rank, &Member)> {
        self.members_from(0)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members.iter_mut().flatten().map(Member::unsettled)
    }

    /// Those from a rank on.
    #[inline]
    pub fn members_from(&self, first: Rank) -> impl Iterator<Item = (Rank, &Member)> {
        let members = self.members.get(first..).unwrap_or_default().iter().enumerate();
        members.filter_map(move |(index, it)| Some((first + index, it.as_ref()?)))
    }

    #[inline]
    pub fn rank(&self, object: Object) -> Option<Rank> {
        self.ranks.get(&object).copied()
    }

    #[inline]
    pub fn member(&self, rank: Rank) -> Option<&Member> {
        self.members.get(rank)?.as_ref()
    }

    #[inline]
    pub fn member_mut(&mut self, rank: Rank) -> Option<&mut Member> {
        self.member_keeping_settled(rank).map(Member::unsettled)
    }

    /// For a change that starts, stops, adds and removes nothing.
    #[inline]
    pub fn member_keeping_settled(&mut self, rank: Rank) -> Option<&mut Member> {
        self.members.get_mut(rank)?.as_mut()
    }

    pub fn member_of(&self, object: Object) -> Option<&Member> {
        self.member(self.rank(object)?)
    }

    /// The object's entry, which comes last if it is new.
    pub fn enrol(&mut self, object: Object) -> &mut Member {
        let rank = *self.ranks.entry(object).or_insert(self.members.len());
        if rank == self.members.len() {
            self.members.push(None);
        }
        let draw_id = DrawId::new(object.0);
        let fresh = || Member { object, draw_id, attachments: Vec::new(), is_settled: false };
        self.members[rank].get_or_insert_with(fresh).unsettled()
    }

    pub fn insert(&mut self, object: Object, attachment: Attachment) {
        self.owners.insert(attachment.id, object);
        let attachments = &mut self.enrol(object).attachments;
        let index = attachments.partition_point(|it| it.sort <= attachment.sort);
        // Most objects run one asset, and a vector would make room for four.
        if attachments.is_empty() {
            attachments.reserve_exact(1);
        }
        attachments.insert(index, attachment);
    }

    pub fn place(&self, id: InstanceId) -> Option<Place> {
        let rank = self.rank(*self.owners.get(&id)?)?;
        let index = self.member(rank)?.attachments.iter().position(|it| it.id == id)?;
        Some(Place { rank, index })
    }

    /// The attachment at a place, with its object.
    #[inline]
    pub fn get(&self, Place { rank, index }: Place) -> Option<(Object, &Attachment)> {
        let member = self.member(rank)?;
        Some((member.object, member.attachments.get(index)?))
    }

    #[inline]
    pub fn get_mut(&mut self, Place { rank, index }: Place) -> Option<(Object, &mut Attachment)> {
        let member = self.member_mut(rank)?;
        Some((member.object, member.attachments.get_mut(index)?))
    }

    pub fn by_id(&self, id: InstanceId) -> Option<(Object, &Attachment)> {
        self.get(self.place(id)?)
    }

    pub fn by_id_mut(&mut self, id: InstanceId) -> Option<(Object, &mut Attachment)> {
        self.get_mut(self.place(id)?)
    }

    /// Drops an object's detached attachments that have stopped.
    pub fn drop_detached(&mut self, rank: Rank) {
        let Some(Some(member)) = self.members.get_mut(rank) else { return };
        for gone in member.attachments.extract_if(.., |it| it.is_detached && !it.is_running) {
            self.owners.remove(&gone.id);
        }
    }

    pub fn remove(&mut self, object: Object) {
        let member = self.ranks.remove(&object).and_then(|rank| self.members[rank].take());
        for attachment in member.iter().flat_map(|it| &it.attachments) {
            self.owners.remove(&attachment.id);
        }
    }

    /// Closes the gaps once they are the majority, which changes the ranks.
    #[inline]
    pub fn tidy(&mut self) {
        if self.members.len() > 2 * self.ranks.len() {
            self.members.retain(Option::is_some);
            self.rank_anew();
        }
    }

    /// Changes the ranks. Objects with equal keys keep their order.
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Object) -> K) {
        self.members.sort_by_cached_key(|member| member.as_ref().map(|it| key(it.object)));
        self.rank_anew();
    }

    fn rank_anew(&mut self) {
        self.ranks = self.members().map(|(rank, it)| (it.object, rank)).collect();
    }
}
