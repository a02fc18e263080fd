//! What a trace calls the things of the MUD.

use bstr::ByteSlice;
use trigc_dg_text::value::{ENTITY_MARK, int};
use trigc_runtime::Entity;
use trigc_scenario::Host;
use trigc_scenario::trace::{Action, Value};

use super::model::{Bytes, Id, Mud};

impl Host for Mud {
    fn name(&self, entity: Entity) -> Option<String> {
        self.traced_name(entity.into()).map(|name| trigc_diagnostics::text(&name).into_owned())
    }

    /// Gives names to the ids in a command's arguments. A message keeps its ids, as players see them.
    fn amend(&self, action: &mut Action) -> bool {
        let is_message =
            |name: &str| name == "text" && !matches!(&*action.name, "cast" | "command");
        for argument in action.arguments.iter_mut().filter(|it| !is_message(&it.name)) {
            let Value::Text(text) = &argument.value else { continue };
            if !text.contains(&ENTITY_MARK) {
                continue;
            }
            let word = |word: &[u8]| id_in(word).and_then(|id| self.traced_name(id));
            let words = text.split_str(" ").map(|it| word(it).unwrap_or_else(|| it.into()));
            let keywords = id_in(text)
                .map_or(&[][..], |id| self.keywords(id))
                .fields_with(char::is_whitespace);
            let names = [bstr::join(" ", words)].into_iter().chain(keywords.map(<[u8]>::to_vec));
            argument.aliases = names.map(Value::Text).collect();
        }
        true
    }
}

impl Mud {
    fn traced_name(&self, id: Id) -> Option<Bytes> {
        match self.rooms.contains_key(&id) {
            true => Some(format!("room {}", id.room_vnum()).into()),
            false => self.short_name(id).map(<[u8]>::to_vec),
        }
    }
}

fn id_in(word: &[u8]) -> Option<Id> {
    let digits = word.strip_prefix(&[ENTITY_MARK])?;
    digits.iter().all(u8::is_ascii_digit).then(|| Id(int(digits)))
}
