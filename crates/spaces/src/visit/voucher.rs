//! A voucher pays for an unpaid booking's package, or for that package's minutes of an unpaid extension.

use base::{AsJson, Result};
use commerce::offers::{Discounts, Purpose};
use commerce::orders::{CommonLine, Line};
use commerce::vouchers::{Voucher, VoucherRefusal};
use platform::Tx;

use super::bill::Place;
use super::{ChangeKind, Visit};
use crate::machine::State;

impl Visit<'_> {
    pub async fn take_voucher(&mut self, tx: &mut Tx, voucher: &Voucher) -> Result<()> {
        let place = Place::load(tx, self.order.shop_id).await?;
        if self.state()? == State::PendingPayment {
            let lines = self.with_voucher(tx, &place, self.order.lines(), voucher, None).await?;
            return self.order.discount(tx, lines).await;
        }
        let pending = self.booking.pending_change.take().filter(|change| change.0.kind == ChangeKind::Extension);
        let AsJson(mut change) = pending.ok_or(VoucherRefusal::Unfit)?;
        let minutes =
            place.tariff(&self.plan).package_minutes(&voucher.package, self.booking.ends_at, self.booking.persons);
        let added = change.lines.split_off(self.booked_lines().len());
        let added = self.with_voucher(tx, &place, &added, voucher, Some(minutes.ok_or(VoucherRefusal::Unfit)?)).await?;
        let saving = change.asked - Line::total(&added);
        change.asked -= saving;
        change.lines.extend(added);
        self.booking.pending_change = Some(AsJson(change));
        self.booking.save(tx).await?;
        self.order.ask_less(tx, saving).await
    }

    /// Discounts `lines` afresh. The voucher pays for their package, or for `minutes` from the booked end.
    async fn with_voucher(
        &self,
        tx: &mut Tx,
        place: &Place,
        lines: &[Line],
        voucher: &Voucher,
        minutes: Option<i64>,
    ) -> Result<Vec<Line>> {
        let start = if minutes.is_some() { self.booking.ends_at } else { self.booking.starts_at };
        let date = place.shop.timezone.local(start).date();
        let purpose =
            Purpose { shop_id: place.shop.id, space_kind: &self.booking.space_kind, date, calendar: &place.calendar };
        let charges = Vec::from_iter(lines.iter().filter(|line| !line.is(CommonLine::Discount)).cloned());
        let billed = place.tariff(&self.plan).billed(&charges, self.booking.persons);
        let discounts = Discounts::held(tx, lines).await?.lines_with(voucher, minutes, purpose, billed)?;
        Ok([charges, discounts].concat())
    }
}
