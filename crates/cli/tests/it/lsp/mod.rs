//! `trigc lsp`, driven over standard input and output.

mod completion;
mod editor;
mod encodings;
mod findings;
mod fixes;
mod names;
mod projects;
mod protocol;
mod reading;

/// A script without mistakes in each dialect. Each has a name after text that is not ASCII.
const SCRIPTS: [(&str, &str); 5] = [
    ("a.rts", RTS),
    ("1.trg", DG),
    ("a.lvl", AIRSTRIKE),
    ("a.aamap.xml", ARMAGETRON),
    ("a.map", INI),
];

const RTS: &str = "\
#DEFINE PAUSE 2
START_MAP MAP01
  RADIUS_TRIGGER 0 0 64
    NAME lever
    TIP \"Sésame 😀\"
    WAIT PAUSE
    ENABLE_SCRIPT vault_door
  END_RADIUS_TRIGGER
  RADIUS_TRIGGER 500 0 64
    NAME vault_door
    TAGGED_DISABLED
    LABEL again
    WAIT 1
    JUMP again
  END_RADIUS_TRIGGER
END_MAP
";

const DG: &str = "\
#100
Gate guard~
0 g 100
~
if %actor.is_pc%
  set toll 5
  say Café 😀 costs %toll% coins.
  attach 101 %self.id%
end
~
#101
Bow~
0 b 10
~
set toll 1
emote bows %toll% time.
~
$~
";

const AIRSTRIKE: &str = "\
sprite biplane 700 500 tag=hero
generator singleshot puff 0 0 0 gentag=smoke
trigger smoke timer 3 10 20 \"msg=Olé 😀\" tag=salvo active=0
trigger salvo proximity 400 300 50 above hero
trigger level-done tagkill hero
";

const ARMAGETRON: &str = r#"<!-- é 😀 --><Spawn x="200" y="490" angle="270" teamId="north"/>
<Zone name="hill" teamId="north">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Inside>
    <EffectGroup><User>
      <Target count="1"><Effect effect="point"/></Target>
    </User></EffectGroup>
  </Inside>
</Zone>
"#;

const INI: &str = "\
[Basic]
Name=Counterattack
Player=GDI
NewINIFormat=4

[Map]
Theater=TEMPERATE
Size=0,0,50,50
LocalSize=2,4,46,40

[Houses]
0=GDI
1=Nod

[GDI]
PlayerControl=yes

[Nod]
PlayerControl=no

[Triggers]
01000001=GDI,<none>,Briefing,0,1,1,1,0
01000002=Nod,<none>,Final push,1,1,1,1,0

[Events]
01000001=1,13,0,2
01000002=1,13,0,600

[Actions]
01000001=1,53,2,01000002,0,0,0,0,A
01000002=1,1,0,0,0,0,0,0,A

[Tags]
02000001=0,Briefing tag,01000001
02000002=0,Dernière 😀,01000002
";
