/* An invented MUD, cut down to the shapes that `trigc init --engine` reads. It is never built. */

#define DG_SCRIPT_VERSION "Lantern scripts, Patch Level 7"
#define LVL_IMMORT 31
#define LVL_KEEPER LVL_IMMORT
#define SEA_ROOM_VNUM_START 500000
#define SEA_ROOM_VNUM_END 599999
typedef int room_vnum;

#define MOB_TRIGGER 0
#define SHIP_TRIGGER 3
#define MTRIG_COMMAND (1 << 2)
#define MTRIG_SPEECH (1 << 3)
#define MTRIG_GREET (1 << 6)
#define MTRIG_LOW_TIDE (1 << 20)
#define OTRIG_REMOVE (1 << 11)
#define WTRIG_ENTER (1 << 6)
#define STRIG_DOCK (1 << 1)

const char *wtrig_types[] = { "UNUSED", "UNUSED", "UNUSED", "Called", "\n" };
const char *skills[] = { "!RESERVED!", "splice", "\n" };
const char *dirs[] = { "north", "south", "fore", "aft", "\n" };
const char *callings[] = { "Pilot", "Cook", "\n" };

const struct command_info cmd_info[] = {
  { "RESERVED", 0, 0, 0 },
  { "say", POS_RESTING, do_say, 0 },
  { "row", POS_SITTING, do_row, 1 },
#if 0
  { "swim", POS_STANDING, do_swim, 0 },
#endif
  /* { "dive", POS_STANDING, do_dive, 0 }, */
  { "becalm", POS_DEAD, do_becalm, LVL_KEEPER },
  { "\n", 0, 0, 0 }
};
const struct mob_command mob_script_commands[] = {
  { "mecho", do_mecho, 0 }, { "msplash", do_msplash, 0 }, { "mhail", do_mhail, 0 },
  { "mload", do_mload, 0 }, { "mpurge", do_mpurge, 0 }, { "\n", 0, 0 }
};
const struct wld_command wld_cmd_info[] = {
  { "wecho ", do_wecho, 0 }, { "wdoor ", do_wdoor, 0 }, { "wteleport ", do_wteleport, 0 }
};
const struct ship_command ship_cmd_info[] = { { "sanchor", do_sanchor, 0 } };

ACMD(do_mload)
{
  two_arguments(argument, what, number);
  if (is_abbrev(what, "mobile")) launch_sailor(number);
  else if (is_abbrev(what, "ship")) launch_ship(number);
}

ACMD(do_mpurge)
{
  argument = one_argument(argument, name);
  if (*argument) announce(argument);
}

int eval_lhs_op_rhs(char *expression, char *result)
{
  static char *levels[][3] = { { "*", "/", "\n" }, { "+", "-", "\n" }, { "==", "//", "\n" } };
}

void assign_spells(void)
{
  spello(SPELL_FOG, "sea fog", "brume légère", 10, MAG_AFFECTS);
}

void make_landfall(char_data *sailor)
{
  add_var(&SCRIPT(sailor)->global_vars, "last_port", port_name(), 0);
}

void tide_mtrigger(char_data *mob, trig_data *t)
{
  if (TRIGGER_CHECK(t, MTRIG_LOW_TIDE) && number(1, 100) <= GET_TRIG_NARG(t)) {
    add_var(&GET_TRIG_VARS(t), "depth", depth_text(), 0);
    script_driver(mob, t);
  }
}

void greet_mtrigger(char_data *mob, trig_data *t, char_data *guest)
{
  if (TRIGGER_CHECK(t, MTRIG_GREET)) {
    ADD_UID_VAR(buf, t, guest, "actor", 0);
    add_var(&GET_TRIG_VARS(t), "vessel", vessel_of(guest), 0);
    script_driver(mob, t);
  }
}

void find_replacement(int type, char *var, char *field, char *subfield, char *str)
{
  char *splashes[] = { "msplash ", "oecho ", "wecho " };
  char *commands[] = { "echoaround", "hail", "\n" };

  if (!str_cmp(var, "self")) c = owner;
  else if (!str_cmp(var, "splash")) strcpy(str, splashes[type]);
  else if (!str_cmp(var, "moon")) {
    if (!str_cmp(field, "phase")) strcpy(str, phase());
  }

  if (c) {
    if (!str_cmp(field, "name")) strcpy(str, name_of(c));
    else if (!str_cmp(field, "class")) strcpy(str, callings[c->calling]);
    else if (!str_cmp(field, "room")) sprintf(str, "%d", c->room);
    else if (!str_cmp(field, "gold")) { if (*subfield) give_coins(c, subfield); }
    else if (!str_cmp(field, "skill")) strcpy(str, skill_percent(c, subfield));
    else if (!strn_cmp(field, "knot", 4)) sprintf(str, "%d", knot(c, field));
    else if (!str_cmp(field, "pearls")) {
      if (*subfield) c->pearls += atoi(subfield);
      sprintf(str, "%d", c->pearls);
    } else if (!str_cmp(field, "soak")) {
      if (*subfield) WETNESS(c) = atoi(subfield);
      else sprintf(str, "%d", WETNESS(c));
    }
  } else if (o) {
    if (field == "buoyant") strcpy(str, floats(o));
  }
}

#ifdef TIMED
int script_driver(void *owner, trig_data *t) { return timed_driver(owner, t); }
int timed_driver(void *owner, trig_data *t)
#else
int script_driver(void *owner, trig_data *t)
#endif
{
  for (line = t->lines; line; line = line->next) {
    if (!strn_cmp(text, "if ", 3)) line = choose(line);
    else if (!strn_cmp(text, "foreach ", 8)) last = find_done(line);
    else if (!strn_cmp(text, "set ", 4)) assign(text);
    else if (!strn_cmp(text, "eval ", 5)) work_out(text);
    else if (!strn_cmp(text, "nop ", 4)) continue;
    else if (!strn_cmp(text, "dg_cast ", 8)) cast(text);
  }
}
