//! Rules of a monitor whose outcome its range settles.

use crate::syntax::Element;
use crate::vocabulary::Kind;

pub(crate) struct Settled {
    /// The rule's attribute that lies outside the range.
    pub attribute: &'static str,
    /// Whether the rule holds for every value, or else for none.
    pub always_holds: bool,
}

pub(crate) fn settled(rule: &Element, monitor: &Element) -> Option<Settled> {
    let (least, most) = (monitor.number("low"), monitor.number("high"));
    let [value, low, high] = ["value", "low", "high"].map(|name| rule.number(name));
    let (attribute, always_holds) = match rule.kind {
        _ if least > most => return None,
        Kind::OnOver | Kind::OnUnder if !(least..=most).contains(&value) => {
            ("value", (value > most) != (rule.kind == Kind::OnOver))
        }
        Kind::InRange if low > most => ("low", false),
        Kind::InRange if high < least => ("high", false),
        Kind::OutsideRange if low < least && high > most => ("low", false),
        _ => return None,
    };
    Some(Settled { attribute, always_holds })
}
