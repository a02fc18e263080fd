#100
Greeting~
0 g 100
~
%echo% Welcome.
shimmer
~
$~
