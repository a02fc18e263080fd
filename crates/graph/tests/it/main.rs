mod formats;
mod page;

use trigc_graph::{Format, Graph};
use trigc_testkit::Kit;

/// Would run, or break out of a label, wherever it were not escaped.
const MARKUP: &str = r#"</script><img src=x onerror="alert(1)">\N&lt;"#;

/// Two dialects, with every kind of node.
fn graph() -> Graph {
    let fixture = format!(
        r#"//- level.rts
START_MAP MAP01
RADIUS_TRIGGER 0 0 64
  NAME lever
  ENABLE_TAGGED 5
  DISABLE_SCRIPT alarm
  DISABLE_SCRIPT nobody
END_RADIUS_TRIGGER
RADIUS_TRIGGER 0 0 -1
  NAME alarm
  TAG 5
  TAGGED_DISABLED
  TIP "Intruder"
END_RADIUS_TRIGGER
RADIUS_TRIGGER 0 0 -1
  NAME door
  TAG 5
  TAGGED_DISABLED
  TIP "It opens"
END_RADIUS_TRIGGER
END_MAP
//- zone.trg
#100
{MARKUP}~
2 g 100
~
set visited 1
global visited
attach 101 %self.id%
~
#101
Remembers~
2 q 100
~
%echo% {MARKUP} %visited%
~
$~
"#
    );
    let compilation = Kit::ANY_DIALECT.compile(fixture);
    Graph::new(&compilation.modules, &compilation.sources, &compilation.findings)
}

fn written(graph: &Graph, format: Format) -> String {
    let mut bytes = Vec::new();
    graph.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
