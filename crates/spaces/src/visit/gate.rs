//! Who may go through a door that has safeguards. Each person is judged for themselves, once for each booking.

use base::{Found, MemberId, Moment, Result, is_minor, words};
use db::Connection;
use platform::shops::Shop;
use platform::{Tx, identity};

use super::Visit;
use crate::safeguards::visitors::{Clearance, Visitor};
use crate::safeguards::{SafeguardRefusal, Safeguards};

words! {
    /// What keeps somebody from opening the door.
    #[schema(as = DoorBarrier)]
    pub enum Barrier { RealName = "real_name", Minor = "minor", Face = "face" }
}

impl Visit<'_> {
    /// As the shop has them now. Its `night_review` says nothing here.
    pub(super) fn safeguards(&self) -> Safeguards {
        self.booking.shop_safeguards.as_ref().map(|all| all.0.of(&self.booking.space_kind)).unwrap_or_default()
    }

    /// Staff's approval stands in for a name and a face, but does not make a verified minor an adult.
    pub(super) async fn barrier(
        &self,
        connection: &mut Connection,
        member: MemberId,
        visitor: &Visitor,
        now: Moment,
    ) -> Result<Option<Barrier>> {
        let (safeguards, born_on) = (self.safeguards(), identity::birth_date(connection, member).await?);
        let today = Shop::load(connection, self.order.shop_id).await?.found()?.timezone.local(now).date();
        Ok(match born_on {
            Some(born_on) if safeguards.no_minors && is_minor(born_on, today) => Some(Barrier::Minor),
            _ if visitor.clearance == Clearance::Staff => None,
            None if safeguards.real_name => Some(Barrier::RealName),
            _ if safeguards.face_check && !visitor.is_cleared() => Some(Barrier::Face),
            _ => None,
        })
    }

    /// Refuses whoever the safeguards keep out, and records whoever they let through.
    pub(super) async fn pass_gate(&self, tx: &mut Tx, person: Option<MemberId>) -> Result<()> {
        // The other safeguards of a door all need this one.
        if !self.safeguards().real_name {
            return Ok(());
        }
        let (member, now) = (person.ok_or(SafeguardRefusal::SignInRequired)?, tx.now);
        let mut visitor = Visitor::of(tx, self.order.id, member).await?;
        match self.barrier(tx, member, &visitor, now).await? {
            Some(Barrier::RealName) => Err(SafeguardRefusal::RealNameRequired.into()),
            Some(Barrier::Minor) => Err(SafeguardRefusal::Minor.into()),
            Some(Barrier::Face) => Err(SafeguardRefusal::FaceCheckRequired.into()),
            None if visitor.came_at.is_some() => Ok(()),
            None => {
                visitor.came_at = Some(now);
                visitor.save(tx).await
            }
        }
    }

    /// Staff vouch for the member who booked.
    pub(super) async fn approve_booker(&self, tx: &mut Tx) -> Result<()> {
        if !self.safeguards().real_name {
            return Ok(());
        }
        Visitor::of(tx, self.order.id, self.order.member_id).await?.decide(tx, self.order, Clearance::Staff).await
    }
}
