//! Menus, which stop every trigger until one is answered.

use trigc_ir::{Builder, Value};

use super::Lowering;
use super::state::NOBODY;

impl Lowering<'_> {
    /// Shows a menu by way of `show`, within which the game may already answer it.
    pub(super) fn with_menu(
        &self,
        b: &Builder,
        me: Value,
        players: Value,
        options: &[Value],
        show: impl FnOnce(),
    ) {
        let (menu, key) = (&self.s.menu, self.s.instance.key);
        // A menu with no options is dismissed as if it had one.
        b.set(menu.options, 1);
        for &option in options.iter().skip(1) {
            b.when(b.text_is_set(option), || b.set(menu.options, b.add(b.get(menu.options), 1)));
        }
        b.set(menu.shown_to, players);
        b.set(menu.asker, me);
        self.tell(b, me, "stops all triggers until its menu is answered by {}", &[players]);
        let my_key = b.field(key, me);
        show();
        b.when(b.get(menu.shown_to), || {
            self.for_instances(b, |other| {
                b.when(b.gt(b.field(key, other), my_key), || self.lose_turn(b, other))
            });
        });
    }

    /// The first answer from anyone who sees the menu counts.
    pub(super) fn answer_menu(&self, b: &Builder, player: Value, choice: Value) {
        let menu = &self.s.menu;
        b.unless(b.and(b.get(menu.shown_to), player), || b.ret(false));
        b.when(b.lt(choice, 0), || b.ret(false));
        b.when(b.gt(choice, b.get(menu.options)), || b.ret(false));
        self.close_menu(b, choice);
        b.ret(true);
    }

    /// A menu that nobody is left to answer is cancelled.
    pub(super) fn withdraw_menu(&self, b: &Builder, player: Value) {
        let shown_to = self.s.menu.shown_to;
        b.if_else(
            b.eq(b.get(shown_to), player),
            || self.close_menu(b, 0.into()),
            || b.set(shown_to, b.without(b.get(shown_to), player)),
        );
    }

    fn close_menu(&self, b: &Builder, choice: Value) {
        let asker = b.get(self.s.menu.asker);
        b.set(self.s.menu.shown_to, NOBODY);
        b.when(b.is_alive(asker), || {
            b.set_field(self.s.instance.menu_result, asker, choice);
            self.tell(b, asker, "gets the answer {}", &[choice]);
        });
    }
}
