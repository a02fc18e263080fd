//! What a game and the scripts of the `dg` dialect offer each other.
// Written by `cargo xtask generate` from the front-ends' tables.

interface! {
    "dg"
    imports {
        /// Action `echo`. Shows text to everyone in the owner's room.
        pub Echo "echo" { owner: crate::Entity, text: crate::Text } -> ();
        /// Action `send`. Shows text to one character.
        pub Send "send" { owner: crate::Entity, target: crate::Entity, text: crate::Text } -> ();
        /// Action `echoaround`. Shows text to everyone else in a character's room.
        pub Echoaround "echoaround" { owner: crate::Entity, target: crate::Entity, text: crate::Text } -> ();
        /// Action `asound`. Shows text in the rooms next to the owner's.
        pub Asound "asound" { owner: crate::Entity, text: crate::Text } -> ();
        /// Action `zoneecho`. Shows text in the zone that holds a room.
        pub Zoneecho "zoneecho" { owner: crate::Entity, room: i64, text: crate::Text } -> ();
        /// Action `recho`. Shows text in a range of rooms.
        pub Recho "recho" { owner: crate::Entity, first: i64, last: i64, text: crate::Text } -> ();
        /// Action `load`. Creates a mob or an object. The game sets the owner's global `lastloaded` and calls `on_load`.
        pub Load "load" { owner: crate::Entity, kind: crate::Text, vnum: crate::Text, target: crate::Text, slot: crate::Text } -> ();
        /// Action `purge`. Destroys a mob or an object, or with no target all in the room but the owner. The game calls `destroy` for each.
        pub Purge "purge" { owner: crate::Entity, target: crate::Text } -> ();
        /// Action `teleport`. Moves a character, or `all`.
        pub Teleport "teleport" { owner: crate::Entity, target: crate::Text, room: crate::Text } -> ();
        /// Action `force`. Makes a character, or `all`, type a command.
        pub Force "force" { owner: crate::Entity, target: crate::Text, command: crate::Text } -> ();
        /// Action `damage`. Takes hit points, or heals if the amount is negative.
        pub Damage "damage" { owner: crate::Entity, target: crate::Entity, amount: i64 } -> ();
        /// Action `door`. Makes, changes or removes an exit.
        pub Door "door" { owner: crate::Entity, room: crate::Text, direction: crate::Text, field: crate::Text, text: crate::Text } -> ();
        /// Action `at`. Gives a command somewhere else. A mob types it; for other owners the game calls `run_command`.
        pub At "at" { owner: crate::Entity, room: crate::Text, command: crate::Text } -> ();
        /// Action `transform`. Turns the owner into another mob or object.
        pub Transform "transform" { owner: crate::Entity, vnum: i64 } -> ();
        /// Action `move`. Moves an object, or `all`. An object moves `self`.
        pub Move "move" { owner: crate::Entity, object: crate::Text, room: crate::Text } -> ();
        /// Action `log`. Writes to the game's log.
        pub Log "log" { owner: crate::Entity, text: crate::Text } -> ();
        /// Action `kill`. The mob attacks.
        pub Kill "kill" { owner: crate::Entity, target: crate::Entity } -> ();
        /// Action `junk`. The mob destroys something that it holds.
        pub Junk "junk" { owner: crate::Entity, object: crate::Text } -> ();
        /// Action `goto`. The mob goes to a room.
        pub Goto "goto" { owner: crate::Entity, room: crate::Text } -> ();
        /// Action `hunt`. The mob starts to hunt a character.
        pub Hunt "hunt" { owner: crate::Entity, target: crate::Text } -> ();
        /// Action `follow`. The mob follows a character.
        pub Follow "follow" { owner: crate::Entity, target: crate::Entity } -> ();
        /// Action `remember`. The mob remembers a character, for its Memory trigger or for this command.
        pub Remember "remember" { owner: crate::Entity, target: crate::Text, command: crate::Text } -> ();
        /// Action `forget`. The mob forgets a character.
        pub Forget "forget" { owner: crate::Entity, target: crate::Text } -> ();
        /// Action `timer`. Sets the object's timer.
        pub Timer "timer" { owner: crate::Entity, hours: i64 } -> ();
        /// Action `setval`. Sets one of the object's values.
        pub Setval "setval" { owner: crate::Entity, index: i64, value: i64 } -> ();
        /// Action `say`. The mob speaks.
        pub Say "say" { owner: crate::Entity, text: crate::Text } -> ();
        /// Action `emote`. The mob acts.
        pub Emote "emote" { owner: crate::Entity, text: crate::Text } -> ();
        /// Action `cast`. `dg_cast`: casts `'spell' target`.
        pub Cast "cast" { owner: crate::Entity, text: crate::Text } -> ();
        /// Action `affect`. `dg_affect`: puts an affect on a character.
        pub Affect "affect" { owner: crate::Entity, target: crate::Text, property: crate::Text, value: crate::Text, hours: i64 } -> ();
        /// Action `command`. Any other line. A mob types it as a player would; for other owners it is an unknown command.
        pub Command "command" { owner: crate::Entity, text: crate::Text } -> ();
        /// Query `kind`. What an entity is, or -1 if it does not exist.
        pub Kind "kind" { thing: crate::Entity } -> i64;
        /// Query `find`. What a variable with this value stands for: an `}id`, a keyword, or else a room vnum.
        pub Find "find" { owner: crate::Entity, name: crate::Text } -> crate::Entity;
        /// Query `find_character`. The character that a command of this owner would take for its target.
        pub FindCharacter "find_character" { owner: crate::Entity, name: crate::Text } -> crate::Entity;
        /// Query `find_near`. `makeuid`: the mob or object of this name near the owner, or for kind 2 the owner's room.
        pub FindNear "find_near" { owner: crate::Entity, kind: i64, name: crate::Text } -> crate::Entity;
        /// Query `field`. Any field, by its lower-case name. Unset if the entity has none, and then its global is read.
        pub Field "field" { owner: crate::Entity, thing: crate::Entity, name: crate::Text, argument: crate::Text } -> crate::Text;
        /// Query `random_character`. Someone in the owner's room: the one at `roll` modulo their number.
        pub RandomCharacter "random_character" { owner: crate::Entity, roll: i64 } -> crate::Entity;
        /// Query `random_direction`. An exit of the owner's room: the one at `roll` modulo their number.
        pub RandomDirection "random_direction" { owner: crate::Entity, roll: i64 } -> crate::Text;
        /// Query `calendar`. The game's `hour`, `day`, `month` or `year`; empty for any other unit.
        pub Calendar "calendar" { unit: crate::Text } -> crate::Text;
        /// Query `count_people`. How many characters are in a room, or -1 if there is no such room.
        pub CountPeople "count_people" { room: i64 } -> i64;
        /// Query `count_mobs`. How many mobs with this vnum are in a room. Players have vnum -1.
        pub CountMobs "count_mobs" { room: i64, vnum: i64 } -> i64;
        /// Query `count_objects`. How many objects with this vnum, keyword or id are in a room.
        pub CountObjects "count_objects" { room: i64, name: crate::Text } -> i64;
        /// Query `happy_hour`. The bonus for `qp`, `exp` or `gold`; otherwise the time left.
        pub HappyHour "happy_hour" { bonus: crate::Text } -> i64;
        /// Query `full_command`. The first game command that starts with a word.
        pub FullCommand "full_command" { word: crate::Text } -> crate::Text;
        /// Query `watch_clock`. Tells the game whether an owner needs `on_random` and `on_time`, and whether also in a zone with no players.
        pub WatchClock "watch_clock" { owner: crate::Entity, wanted: bool, without_players: bool } -> ();
        /// Library `text_skip_spaces`. Without leading spaces.
        pub(crate) TextSkipSpaces "text_skip_spaces" { text: crate::Text } -> crate::Text;
        /// Library `text_trim`. Without white space at either end.
        pub(crate) TextTrim "text_trim" { text: crate::Text } -> crate::Text;
        /// Library `text_car`. Up to the first white space.
        pub(crate) TextCar "text_car" { text: crate::Text } -> crate::Text;
        /// Library `text_cdr`. What follows the first run of white space.
        pub(crate) TextCdr "text_cdr" { text: crate::Text } -> crate::Text;
        /// Library `text_raise`. With its first byte in upper case.
        pub(crate) TextRaise "text_raise" { text: crate::Text } -> crate::Text;
        /// Library `text_lower`. In lower case.
        pub(crate) TextLower "text_lower" { text: crate::Text } -> crate::Text;
        /// Library `text_argument`. The first word that is not a filler; unset if there is none.
        pub(crate) TextArgument "text_argument" { text: crate::Text } -> crate::Text;
        /// Library `text_after_argument`. What follows that word.
        pub(crate) TextAfterArgument "text_after_argument" { text: crate::Text } -> crate::Text;
        /// Library `text_int`. The number at the start, cut to 32 bits.
        pub(crate) TextInt "text_int" { text: crate::Text } -> i64;
        /// Library `text_long`. The number at the start.
        pub(crate) TextLong "text_long" { text: crate::Text } -> i64;
        /// Library `text_case_number`. The number that `==` reads, or one past 32 bits if it reads text.
        pub(crate) TextCaseNumber "text_case_number" { text: crate::Text } -> i64;
        /// Library `text_is_true`. Whether a condition holds.
        pub(crate) TextIsTrue "text_is_true" { text: crate::Text } -> bool;
        /// Library `text_is_inert`. Whether `eval` would find no syntax in it.
        pub(crate) TextIsInert "text_is_inert" { text: crate::Text } -> bool;
        /// Library `text_has`. The `contains` field.
        pub(crate) TextHas "text_has" { text: crate::Text, part: crate::Text } -> bool;
        /// Library `text_operate`. Applies an operator, by its place in the order of operators.
        pub(crate) TextOperate "text_operate" { operator: i64, left: crate::Text, right: crate::Text } -> i64;
        /// Library `text_equal`. `==`.
        pub(crate) TextEqual "text_equal" { left: crate::Text, right: crate::Text } -> bool;
        /// Library `text_calculate`. The value of an expression that has an operator and no variables.
        pub(crate) TextCalculate "text_calculate" { expression: crate::Text } -> i64;
        /// Library `text_evaluate`. The value of an expression, through `look_up`.
        pub(crate) TextEvaluate "text_evaluate" { expression: crate::Text } -> crate::Text;
        /// Library `text_substitute`. One pass of substitution, through `look_up`.
        pub(crate) TextSubstitute "text_substitute" { text: crate::Text } -> crate::Text;
        /// Library `text_verb`. What a substituted line does, by its place in the order of verbs.
        pub(crate) TextVerb "text_verb" { line: crate::Text } -> i64;
        /// Library `text_name`. The lower-case variable, trigger or command that a line names.
        pub(crate) TextName "text_name" { line: crate::Text } -> crate::Text;
        /// Library `text_rest`. What follows that name.
        pub(crate) TextRest "text_rest" { line: crate::Text } -> crate::Text;
        /// Library `text_script_command`. The script command that a word names, by its place in their order, or -1.
        pub(crate) TextScriptCommand "text_script_command" { kind: i64, word: crate::Text } -> i64;
        /// Library `text_alias`. The value of a built-in variable such as `echo`; empty if there is none.
        pub(crate) TextAlias "text_alias" { kind: i64, name: crate::Text } -> crate::Text;
        /// Library `text_delay`. How many pulses a `wait` takes, or -1 for ever.
        pub(crate) TextDelay "text_delay" { text: crate::Text, pulse_of_day: i64 } -> i64;
        /// Library `text_extract`. What `extract` stores; unset if nothing.
        pub(crate) TextExtract "text_extract" { text: crate::Text } -> crate::Text;
        /// Library `text_letter`. What `dg_letter` stores; unset if nothing.
        pub(crate) TextLetter "text_letter" { text: crate::Text } -> crate::Text;
        /// Library `text_is_keyword`. Whether a word names something with these keywords.
        pub(crate) TextIsKeyword "text_is_keyword" { word: crate::Text, keywords: crate::Text } -> bool;
        /// Library `text_matches_command`. Whether a Command trigger takes a word.
        pub(crate) TextMatchesCommand "text_matches_command" { arglist: crate::Text, word: crate::Text } -> bool;
        /// Library `text_matches_text`. Whether a Speech or Act trigger takes a text.
        pub(crate) TextMatchesText "text_matches_text" { arglist: crate::Text, narg: i64, text: crate::Text } -> bool;
        /// Library `read_variable`. A local, or else a global; unset if there is none. A game that keeps its own is asked, and then a bare name may be a built-in variable.
        pub(crate) ReadVariable "read_variable" { instance: i64, name: crate::Text, is_bare: bool } -> crate::Text;
        /// Library `make_global`. `global`, for a local that the trigger holds itself, or with an unset value for one that the game holds.
        pub(crate) MakeGlobal "make_global" { instance: i64, name: crate::Text, value: crate::Text } -> ();
        /// Library `wake_time`. When an instance goes on, or -1 if it is not waiting.
        pub(crate) WakeTime "wake_time" { instance: i64 } -> crate::Ticks;
        /// Library `hosted_define`. Tells of one trigger.
        pub(crate) HostedDefine "hosted_define" { definition: i64, body: i64, trigger: crate::TriggerId, vnum: i64, kind: i64, variables: i64 } -> ();
        /// Library `hosted_command`. Gives the game a whole line.
        pub(crate) HostedCommand "hosted_command" { line: crate::Text } -> ();
        /// Library `hosted_alias`. Gives the game a line that starts with a variable such as `echo`.
        pub(crate) HostedAlias "hosted_alias" { name: crate::Text, rest: crate::Text } -> ();
        /// Library `hosted_field`. A field of a value, or if that is unset of whatever the game knows by the name.
        pub(crate) HostedField "hosted_field" { name: crate::Text, value: crate::Text, field: crate::Text, argument: crate::Text } -> crate::Text;
        /// Library `hosted_entity_field`. A field of an entity.
        pub(crate) HostedEntityField "hosted_entity_field" { thing: crate::Entity, field: crate::Text, argument: crate::Text } -> crate::Text;
        /// Library `hosted_entity`. The entity that the game's text stands for, or none.
        pub(crate) HostedEntity "hosted_entity" { text: crate::Text } -> crate::Entity;
        /// Library `hosted_set_local`. Gives the game a local, unless the value is unset.
        pub(crate) HostedSetLocal "hosted_set_local" { name: crate::Text, value: crate::Text } -> ();
        /// Library `hosted_delay`. As `text_delay`, by the game's own clock.
        pub(crate) HostedDelay "hosted_delay" { text: crate::Text } -> i64;
        /// Library `hosted_log`. Writes to the game's log of script errors. Any other game is not told.
        pub(crate) HostedLog "hosted_log" { message: crate::Text } -> ();
        /// Query `field_name`. `%thing.name%`. Nothing if the entity is gone or has no such field.
        pub FieldName "field_name" { thing: crate::Entity } -> crate::Text;
        /// Query `field_alias`. `%thing.alias%`. Nothing if the entity is gone or has no such field.
        pub FieldAlias "field_alias" { thing: crate::Entity } -> crate::Text;
        /// Query `field_sex`. `%thing.sex%`. Nothing if the entity is gone or has no such field.
        pub FieldSex "field_sex" { thing: crate::Entity } -> crate::Text;
        /// Query `field_heshe`. `%thing.heshe%`. Nothing if the entity is gone or has no such field.
        pub FieldHeshe "field_heshe" { thing: crate::Entity } -> crate::Text;
        /// Query `field_himher`. `%thing.himher%`. Nothing if the entity is gone or has no such field.
        pub FieldHimher "field_himher" { thing: crate::Entity } -> crate::Text;
        /// Query `field_hisher`. `%thing.hisher%`. Nothing if the entity is gone or has no such field.
        pub FieldHisher "field_hisher" { thing: crate::Entity } -> crate::Text;
        /// Query `field_id`. `%thing.id%`. Nothing if the entity is gone or has no such field.
        pub FieldId "field_id" { thing: crate::Entity } -> crate::Text;
        /// Query `field_armor`. `%thing.armor%`. Nothing if the entity is gone or has no such field.
        pub FieldArmor "field_armor" { thing: crate::Entity } -> crate::Text;
        /// Query `field_weight`. `%thing.weight%`. Nothing if the entity is gone or has no such field.
        pub FieldWeight "field_weight" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_quest`. `%thing.quest%`. Nothing if the entity is gone or has no such field.
        pub FieldQuest "field_quest" { thing: crate::Entity } -> crate::Text;
        /// Query `field_vnum`. `%thing.vnum%`. Nothing if the entity is gone or has no such field.
        pub FieldVnum "field_vnum" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_is_pc`. `%thing.is_pc%`. Nothing if the entity is gone or has no such field.
        pub FieldIsPc "field_is_pc" { thing: crate::Entity } -> crate::Text;
        /// Query `field_room`. `%thing.room%`. Nothing if the entity is gone or has no such field.
        pub FieldRoom "field_room" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_fighting`. `%thing.fighting%`. Nothing if the entity is gone or has no such field.
        pub FieldFighting "field_fighting" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_master`. `%thing.master%`. Nothing if the entity is gone or has no such field.
        pub FieldMaster "field_master" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_follower`. `%thing.follower%`. Nothing if the entity is gone or has no such field.
        pub FieldFollower "field_follower" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_next_in_room`. `%thing.next_in_room%`. Nothing if the entity is gone or has no such field.
        pub FieldNextInRoom "field_next_in_room" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_inventory`. `%thing.inventory%`. Nothing if the entity is gone or has no such field.
        pub FieldInventory "field_inventory" { thing: crate::Entity, argument: crate::Text } -> crate::Entity;
        /// Query `field_eq`. `%thing.eq%`. Nothing if the entity is gone or has no such field.
        pub FieldEq "field_eq" { thing: crate::Entity, argument: crate::Text } -> crate::Entity;
        /// Query `field_affect`. `%thing.affect%`. Nothing if the entity is gone or has no such field.
        pub FieldAffect "field_affect" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_has_item`. `%thing.has_item%`. Nothing if the entity is gone or has no such field.
        pub FieldHasItem "field_has_item" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_npcflag`. `%thing.npcflag%`. Nothing if the entity is gone or has no such field.
        pub FieldNpcflag "field_npcflag" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_pref`. `%thing.pref%`. Nothing if the entity is gone or has no such field.
        pub FieldPref "field_pref" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_questdone`. `%thing.questdone%`. Nothing if the entity is gone or has no such field.
        pub FieldQuestdone "field_questdone" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_skill`. `%thing.skill%`. Nothing if the entity is gone or has no such field.
        pub FieldSkill "field_skill" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_hitp`. `%thing.hitp%`. Nothing if the entity is gone or has no such field.
        pub FieldHitp "field_hitp" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_mana`. `%thing.mana%`. Nothing if the entity is gone or has no such field.
        pub FieldMana "field_mana" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_move`. `%thing.move%`. Nothing if the entity is gone or has no such field.
        pub FieldMove "field_move" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_gold`. `%thing.gold%`. Nothing if the entity is gone or has no such field.
        pub FieldGold "field_gold" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_saving_para`. `%thing.saving_para%`. Nothing if the entity is gone or has no such field.
        pub FieldSavingPara "field_saving_para" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_saving_rod`. `%thing.saving_rod%`. Nothing if the entity is gone or has no such field.
        pub FieldSavingRod "field_saving_rod" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_saving_petri`. `%thing.saving_petri%`. Nothing if the entity is gone or has no such field.
        pub FieldSavingPetri "field_saving_petri" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_saving_breath`. `%thing.saving_breath%`. Nothing if the entity is gone or has no such field.
        pub FieldSavingBreath "field_saving_breath" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_saving_spell`. `%thing.saving_spell%`. Nothing if the entity is gone or has no such field.
        pub FieldSavingSpell "field_saving_spell" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_maxhitp`. `%thing.maxhitp%`. Nothing if the entity is gone or has no such field.
        pub FieldMaxhitp "field_maxhitp" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_maxmana`. `%thing.maxmana%`. Nothing if the entity is gone or has no such field.
        pub FieldMaxmana "field_maxmana" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_maxmove`. `%thing.maxmove%`. Nothing if the entity is gone or has no such field.
        pub FieldMaxmove "field_maxmove" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_hitroll`. `%thing.hitroll%`. Nothing if the entity is gone or has no such field.
        pub FieldHitroll "field_hitroll" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_damroll`. `%thing.damroll%`. Nothing if the entity is gone or has no such field.
        pub FieldDamroll "field_damroll" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_prac`. `%thing.prac%`. Nothing if the entity is gone or has no such field.
        pub FieldPrac "field_prac" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_exp`. `%thing.exp%`. Nothing if the entity is gone or has no such field.
        pub FieldExp "field_exp" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_str`. `%thing.str%`. Nothing if the entity is gone or has no such field.
        pub FieldStr "field_str" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_dex`. `%thing.dex%`. Nothing if the entity is gone or has no such field.
        pub FieldDex "field_dex" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_con`. `%thing.con%`. Nothing if the entity is gone or has no such field.
        pub FieldCon "field_con" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_int`. `%thing.int%`. Nothing if the entity is gone or has no such field.
        pub FieldInt "field_int" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_wis`. `%thing.wis%`. Nothing if the entity is gone or has no such field.
        pub FieldWis "field_wis" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_cha`. `%thing.cha%`. Nothing if the entity is gone or has no such field.
        pub FieldCha "field_cha" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_stradd`. `%thing.stradd%`. Nothing if the entity is gone or has no such field.
        pub FieldStradd "field_stradd" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_questpoints`. `%thing.questpoints%`. Nothing if the entity is gone or has no such field.
        pub FieldQuestpoints "field_questpoints" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_qp`. `%thing.qp%`. Nothing if the entity is gone or has no such field.
        pub FieldQp "field_qp" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_qpnts`. `%thing.qpnts%`. Nothing if the entity is gone or has no such field.
        pub FieldQpnts "field_qpnts" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_align`. `%thing.align%`. Nothing if the entity is gone or has no such field.
        pub FieldAlign "field_align" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_hunger`. `%thing.hunger%`. Nothing if the entity is gone or has no such field.
        pub FieldHunger "field_hunger" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_thirst`. `%thing.thirst%`. Nothing if the entity is gone or has no such field.
        pub FieldThirst "field_thirst" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_drunk`. `%thing.drunk%`. Nothing if the entity is gone or has no such field.
        pub FieldDrunk "field_drunk" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_level`. `%thing.level%`. Nothing if the entity is gone or has no such field.
        pub FieldLevel "field_level" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_class`. `%thing.class%`. Nothing if the entity is gone or has no such field.
        pub FieldClass "field_class" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_pos`. `%thing.pos%`. Nothing if the entity is gone or has no such field.
        pub FieldPos "field_pos" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_title`. `%thing.title%`. Nothing if the entity is gone or has no such field.
        pub FieldTitle "field_title" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_is_killer`. `%thing.is_killer%`. Nothing if the entity is gone or has no such field.
        pub FieldIsKiller "field_is_killer" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_is_thief`. `%thing.is_thief%`. Nothing if the entity is gone or has no such field.
        pub FieldIsThief "field_is_thief" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_wait`. `%thing.wait%`. Nothing if the entity is gone or has no such field.
        pub FieldWait "field_wait" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_skillset`. `%thing.skillset%`. Nothing if the entity is gone or has no such field.
        pub FieldSkillset "field_skillset" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_shortdesc`. `%thing.shortdesc%`. Nothing if the entity is gone or has no such field.
        pub FieldShortdesc "field_shortdesc" { thing: crate::Entity } -> crate::Text;
        /// Query `field_type`. `%thing.type%`. Nothing if the entity is gone or has no such field.
        pub FieldType "field_type" { thing: crate::Entity } -> crate::Text;
        /// Query `field_timer`. `%thing.timer%`. Nothing if the entity is gone or has no such field.
        pub FieldTimer "field_timer" { thing: crate::Entity } -> crate::Text;
        /// Query `field_val0`. `%thing.val0%`. Nothing if the entity is gone or has no such field.
        pub FieldVal0 "field_val0" { thing: crate::Entity } -> crate::Text;
        /// Query `field_val1`. `%thing.val1%`. Nothing if the entity is gone or has no such field.
        pub FieldVal1 "field_val1" { thing: crate::Entity } -> crate::Text;
        /// Query `field_val2`. `%thing.val2%`. Nothing if the entity is gone or has no such field.
        pub FieldVal2 "field_val2" { thing: crate::Entity } -> crate::Text;
        /// Query `field_val3`. `%thing.val3%`. Nothing if the entity is gone or has no such field.
        pub FieldVal3 "field_val3" { thing: crate::Entity } -> crate::Text;
        /// Query `field_cost`. `%thing.cost%`. Nothing if the entity is gone or has no such field.
        pub FieldCost "field_cost" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_cost_per_day`. `%thing.cost_per_day%`. Nothing if the entity is gone or has no such field.
        pub FieldCostPerDay "field_cost_per_day" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_carried_by`. `%thing.carried_by%`. Nothing if the entity is gone or has no such field.
        pub FieldCarriedBy "field_carried_by" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_worn_by`. `%thing.worn_by%`. Nothing if the entity is gone or has no such field.
        pub FieldWornBy "field_worn_by" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_contents`. `%thing.contents%`. Nothing if the entity is gone or has no such field.
        pub FieldContents "field_contents" { thing: crate::Entity, argument: crate::Text } -> crate::Entity;
        /// Query `field_next_in_list`. `%thing.next_in_list%`. Nothing if the entity is gone or has no such field.
        pub FieldNextInList "field_next_in_list" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_is_inroom`. `%thing.is_inroom%`. Nothing if the entity is gone or has no such field.
        pub FieldIsInroom "field_is_inroom" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_count`. `%thing.count%`. Nothing if the entity is gone or has no such field.
        pub FieldCount "field_count" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_has_in`. `%thing.has_in%`. Nothing if the entity is gone or has no such field.
        pub FieldHasIn "field_has_in" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_affects`. `%thing.affects%`. Nothing if the entity is gone or has no such field.
        pub FieldAffects "field_affects" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_wearflag`. `%thing.wearflag%`. Nothing if the entity is gone or has no such field.
        pub FieldWearflag "field_wearflag" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_extra`. `%thing.extra%`. Nothing if the entity is gone or has no such field.
        pub FieldExtra "field_extra" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_oset`. `%thing.oset%`. Nothing if the entity is gone or has no such field.
        pub FieldOset "field_oset" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_sector`. `%thing.sector%`. Nothing if the entity is gone or has no such field.
        pub FieldSector "field_sector" { thing: crate::Entity } -> crate::Text;
        /// Query `field_zonename`. `%thing.zonename%`. Nothing if the entity is gone or has no such field.
        pub FieldZonename "field_zonename" { thing: crate::Entity } -> crate::Text;
        /// Query `field_weather`. `%thing.weather%`. Nothing if the entity is gone or has no such field.
        pub FieldWeather "field_weather" { thing: crate::Entity } -> crate::Text;
        /// Query `field_zonenumber`. `%thing.zonenumber%`. Nothing if the entity is gone or has no such field.
        pub FieldZonenumber "field_zonenumber" { thing: crate::Entity } -> crate::Text;
        /// Query `field_people`. `%thing.people%`. Nothing if the entity is gone or has no such field.
        pub FieldPeople "field_people" { thing: crate::Entity } -> crate::Entity;
        /// Query `field_roomflag`. `%thing.roomflag%`. Nothing if the entity is gone or has no such field.
        pub FieldRoomflag "field_roomflag" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_north`. `%thing.north%`. Nothing if the entity is gone or has no such field.
        pub FieldNorth "field_north" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_east`. `%thing.east%`. Nothing if the entity is gone or has no such field.
        pub FieldEast "field_east" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_south`. `%thing.south%`. Nothing if the entity is gone or has no such field.
        pub FieldSouth "field_south" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_west`. `%thing.west%`. Nothing if the entity is gone or has no such field.
        pub FieldWest "field_west" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_up`. `%thing.up%`. Nothing if the entity is gone or has no such field.
        pub FieldUp "field_up" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
        /// Query `field_down`. `%thing.down%`. Nothing if the entity is gone or has no such field.
        pub FieldDown "field_down" { thing: crate::Entity, argument: crate::Text } -> crate::Text;
    }
    exports {
        /// Export `tick`. Resumes the triggers whose wait is over. Call it at the start of each pulse.
        pub Tick "tick" { now: crate::Ticks } -> () = 0;
        /// Export `attach`. Gives an owner a trigger. False if there is no such trigger.
        pub Attach "attach" { owner: crate::Entity, vnum: i64 } -> bool = 1;
        /// Export `detach`. Takes a trigger away, as the `detach` statement does.
        pub Detach "detach" { owner: crate::Entity, which: crate::Text } -> () = 2;
        /// Export `start`. Attaches a trigger and runs it now, with no event variables but those of `bind_for_start`. Gives its result.
        pub Start "start" { owner: crate::Entity, trigger: crate::TriggerId } -> i64 = 3;
        /// Export `start_variables`. Which of its event's variables a trigger reads: the sum of 1 for `actor`, 2 for `victim` and 4 for `object`.
        pub StartVariables "start_variables" { trigger: crate::TriggerId } -> i64 = 4;
        /// Export `bind_for_start`. Gives these variables to each trigger that `start` runs, until the next event.
        pub BindForStart "bind_for_start" { actor: crate::Entity, victim: crate::Entity, object: crate::Entity } -> () = 5;
        /// Export `destroy`. The owner has left the game: cancels its triggers and drops its globals.
        pub Destroy "destroy" { owner: crate::Entity } -> () = 6;
        /// Export `find_trigger`. The vnum of the trigger with this name, in any case, or -1.
        pub FindTrigger "find_trigger" { name: crate::Text } -> i64 = 7;
        /// Export `trigger_kind`. The kind of owner that a trigger is written for, or -1 if an earlier trigger hides it.
        pub TriggerKind "trigger_kind" { trigger: crate::TriggerId } -> i64 = 8;
        /// Export `get_global`. An owner's global, in any context; unset if there is none.
        pub GetGlobal "get_global" { owner: crate::Entity, name: crate::Text } -> crate::Text = 9;
        /// Export `set_global`. Sets a global of a player, or of an owner that has triggers.
        pub SetGlobal "set_global" { owner: crate::Entity, name: crate::Text, value: crate::Text, context: i64 } -> () = 10;
        /// Export `delete_global`. Removes an owner's newest global of this name, in any context. False if there is none.
        pub DeleteGlobal "delete_global" { owner: crate::Entity, name: crate::Text } -> bool = 11;
        /// Export `global_name`. The name of an owner's global, from 0 and newest first; unset past the last.
        pub GlobalName "global_name" { owner: crate::Entity, index: i64 } -> crate::Text = 12;
        /// Export `global_value`. The value of that global.
        pub GlobalValue "global_value" { owner: crate::Entity, index: i64 } -> crate::Text = 13;
        /// Export `global_context`. The context that it was made in.
        pub GlobalContext "global_context" { owner: crate::Entity, index: i64 } -> i64 = 14;
        /// Export `attached_vnum`. The vnum of an owner's trigger, from 0 and in the order of attachment; -1 past the last.
        pub AttachedVnum "attached_vnum" { owner: crate::Entity, index: i64 } -> i64 = 15;
        /// Export `wait_left`. The pulses until that trigger goes on: 0 if it is not waiting, and -1 if it waits for ever.
        pub WaitLeft "wait_left" { owner: crate::Entity, index: i64 } -> crate::Ticks = 16;
        /// Export `run_command`. Runs one game command as if a script of this owner had given it.
        pub RunCommand "run_command" { owner: crate::Entity, line: crate::Text } -> () = 17;
        /// Callback `look_up`. The value of a reference in the trigger that is evaluating. The names are in lower case.
        pub(crate) LookUp "look_up" { name: crate::Text, field: crate::Text, argument: crate::Text } -> crate::Text = 18;
        /// Callback `set_chain_variable`. Sets that trigger's `tmpvr`.
        pub(crate) SetChainVariable "set_chain_variable" { value: crate::Text } -> () = 19;
        /// Callback `hosted_open`. Switches the program over, and calls `hosted_define` for each trigger.
        pub(crate) HostedOpen "hosted_open" {  } -> () = 20;
        /// Export `on_random`. Every 13 seconds.
        pub OnRandom "on_random" { owner: crate::Entity } -> () = 21;
        /// Export `on_command`. Someone types a command. `place` is 1 for a worn object, 2 for a carried one and 4 on the floor. True if the command is swallowed.
        pub OnCommand "on_command" { owner: crate::Entity, actor: crate::Entity, cmd: crate::Text, arg: crate::Text, place: i64 } -> bool = 22;
        /// Export `on_speech`. Someone says something to a mob or in a room.
        pub OnSpeech "on_speech" { owner: crate::Entity, actor: crate::Entity, speech: crate::Text } -> () = 23;
        /// Export `on_act`. A mob sees a game message.
        pub OnAct "on_act" { owner: crate::Entity, actor: crate::Entity, victim: crate::Entity, object: crate::Entity, target: crate::Entity, arg: crate::Text } -> () = 24;
        /// Export `on_death`. A mob is killed. A refusal stops its death cry. Gives a verdict.
        pub OnDeath "on_death" { owner: crate::Entity, actor: crate::Entity } -> i64 = 25;
        /// Export `on_greet`. Someone has come into a mob's room. Gives a verdict.
        pub OnGreet "on_greet" { owner: crate::Entity, actor: crate::Entity, direction: crate::Text, seen: bool } -> i64 = 26;
        /// Export `on_entry`. A mob walks into a room. Gives a verdict.
        pub OnEntry "on_entry" { owner: crate::Entity } -> i64 = 27;
        /// Export `on_receive`. A mob is given an object. Gives a verdict.
        pub OnReceive "on_receive" { owner: crate::Entity, actor: crate::Entity, object: crate::Entity } -> i64 = 28;
        /// Export `on_fight`. A mob makes an attack.
        pub OnFight "on_fight" { owner: crate::Entity, actor: crate::Entity } -> () = 29;
        /// Export `on_hit_percent`. A mob has been attacked and has this share of its hit points left.
        pub OnHitPercent "on_hit_percent" { owner: crate::Entity, actor: crate::Entity, percent: i64 } -> () = 30;
        /// Export `on_bribe`. A mob is given coins.
        pub OnBribe "on_bribe" { owner: crate::Entity, actor: crate::Entity, amount: i64 } -> () = 31;
        /// Export `on_load`. A mob or an object has been created.
        pub OnLoad "on_load" { owner: crate::Entity } -> () = 32;
        /// Export `on_memory`. A mob meets someone that it remembers.
        pub OnMemory "on_memory" { owner: crate::Entity, actor: crate::Entity } -> () = 33;
        /// Export `on_cast`. A spell is cast at a mob or an object. Gives a verdict.
        pub OnCast "on_cast" { owner: crate::Entity, actor: crate::Entity, spell: i64, spellname: crate::Text } -> i64 = 34;
        /// Export `on_leave`. Someone is about to leave a room, or the room of a mob. Gives a verdict.
        pub OnLeave "on_leave" { owner: crate::Entity, actor: crate::Entity, direction: crate::Text } -> i64 = 35;
        /// Export `on_door`. Someone works a door. Gives a verdict.
        pub OnDoor "on_door" { owner: crate::Entity, actor: crate::Entity, cmd: crate::Text, direction: crate::Text } -> i64 = 36;
        /// Export `on_time`. The game's clock reaches an hour.
        pub OnTime "on_time" { owner: crate::Entity, time: i64 } -> () = 37;
        /// Export `on_damage`. A mob is about to be hurt. Gives the damage to do, or -1 to cancel the hit.
        pub OnDamage "on_damage" { owner: crate::Entity, actor: crate::Entity, victim: crate::Entity, damage: i64, attacktype: crate::Text } -> i64 = 38;
        /// Export `on_timer`. An object's timer runs out.
        pub OnTimer "on_timer" { owner: crate::Entity } -> () = 39;
        /// Export `on_get`. An object is picked up. Gives a verdict.
        pub OnGet "on_get" { owner: crate::Entity, actor: crate::Entity } -> i64 = 40;
        /// Export `on_drop`. An object is dropped or put in a container. Gives a verdict.
        pub OnDrop "on_drop" { owner: crate::Entity, actor: crate::Entity } -> i64 = 41;
        /// Export `on_give`. An object is given away. Gives a verdict.
        pub OnGive "on_give" { owner: crate::Entity, actor: crate::Entity, victim: crate::Entity } -> i64 = 42;
        /// Export `on_wear`. An object is put on. Gives a verdict.
        pub OnWear "on_wear" { owner: crate::Entity, actor: crate::Entity } -> i64 = 43;
        /// Export `on_remove`. An object is taken off. Gives a verdict.
        pub OnRemove "on_remove" { owner: crate::Entity, actor: crate::Entity } -> i64 = 44;
        /// Export `on_object_leave`. Someone is about to leave the room where an object lies. Gives a verdict.
        pub OnObjectLeave "on_object_leave" { owner: crate::Entity, actor: crate::Entity, direction: crate::Text } -> i64 = 45;
        /// Export `on_consume`. An object is eaten, drunk from or quaffed. Gives a verdict.
        pub OnConsume "on_consume" { owner: crate::Entity, actor: crate::Entity, command: crate::Text } -> i64 = 46;
        /// Export `on_reset`. A room's zone resets.
        pub OnReset "on_reset" { owner: crate::Entity } -> () = 47;
        /// Export `on_enter`. Someone comes into a room. Gives a verdict.
        pub OnEnter "on_enter" { owner: crate::Entity, actor: crate::Entity, direction: crate::Text } -> i64 = 48;
        /// Export `on_room_drop`. Something is dropped in a room. Gives a verdict.
        pub OnRoomDrop "on_room_drop" { owner: crate::Entity, actor: crate::Entity, object: crate::Entity } -> i64 = 49;
        /// Export `on_room_cast`. A spell is cast in a room. Gives a verdict.
        pub OnRoomCast "on_room_cast" { owner: crate::Entity, actor: crate::Entity, victim: crate::Entity, object: crate::Entity, spell: i64, spellname: crate::Text } -> i64 = 50;
        /// Export `on_login`. A player enters the game in a room.
        pub OnLogin "on_login" { owner: crate::Entity, actor: crate::Entity } -> () = 51;
    }
    tables {
        /// Table `game_commands`. The game's commands in order, between spaces, if a script can ask for them.
        pub GameCommands "game_commands" { names: crate::Text };
        /// Table `mob_commands`. The words, between spaces, that are script commands when a mob types them under `at` or `force`, as in old engines. The game gives such a line to `run_command`.
        pub MobCommands "mob_commands" { names: crate::Text };
        /// Table `zones`. A zone, with the minutes between its resets.
        pub Zones "zones" { number: i64, name: crate::Text, lifespan: i64, mode: i64 };
        /// Table `resets`. A line of a zone file.
        pub Resets "resets" { zone: i64, letter: crate::Text, conditional: bool, first: i64, second: i64, third: i64, name: crate::Text, value: crate::Text };
        /// Table `rooms`. A room.
        pub Rooms "rooms" { vnum: i64, name: crate::Text, zone: i64, flags: i64, sector: i64 };
        /// Table `exits`. An exit. `door` is 0 for none, 1 for a door and 2 for one that cannot be picked.
        pub Exits "exits" { room: i64, direction: i64, keywords: crate::Text, door: i64, key: i64, to: i64 };
        /// Table `mobs`. A mob's prototype, with average hit points.
        pub Mobs "mobs" { vnum: i64, keywords: crate::Text, name: crate::Text, flags: i64, affects: i64, alignment: i64, level: i64, armor: i64, hit_points: i64, damroll: i64, gold: i64, experience: i64, position: i64, sex: i64 };
        /// Table `objects`. An object's prototype.
        pub Objects "objects" { vnum: i64, keywords: crate::Text, name: crate::Text, kind: i64, flags: i64, wear: i64, affects: i64, value0: i64, value1: i64, value2: i64, value3: i64, weight: i64, cost: i64, rent: i64, timer: i64 };
        /// Table `attachments`. A trigger that a room, or every mob or object with this vnum, starts with.
        pub Attachments "attachments" { kind: i64, vnum: i64, trigger: i64 };
        /// Table `command_lines`. From this line of its file on, a trigger's commands are numbered from this one. Empty lines have no number.
        pub CommandLines "command_lines" { trigger: crate::TriggerId, line: i64, command: i64 };
    }
}

/// A pulse is DG's tick.
pub const PULSES_PER_SECOND: i64 = 10;

/// An hour of the game's clock.
pub const PULSES_PER_HOUR: i64 = 750;

/// The kind of an entity that does not exist.
pub const KIND_NONE: i64 = -1;

/// The kind of a mob, and of a trigger that is written for one.
pub const KIND_MOB: i64 = 0;

/// The kind of an object.
pub const KIND_OBJECT: i64 = 1;

/// The kind of a room.
pub const KIND_ROOM: i64 = 2;

/// The kind of a player, who has globals and no triggers.
pub const KIND_PLAYER: i64 = 3;

/// An event's result when no trigger ran. The game goes ahead.
pub const VERDICT_NONE: i64 = -1;

/// An event's result when a trigger returned 0. The game calls the action off.
pub const VERDICT_REFUSED: i64 = 0;

/// An event's result when triggers ran and none refused.
pub const VERDICT_ALLOWED: i64 = 1;

/// For `on_command`: the object is worn by whoever types.
pub const PLACE_WORN: i64 = 1;

/// For `on_command`: the object is in their inventory.
pub const PLACE_CARRIED: i64 = 2;

/// For `on_command`: the object lies in their room.
pub const PLACE_FLOOR: i64 = 4;
