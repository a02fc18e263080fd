#100
Greeting~
2 g 100
~
%echo% Welcome.
shimmer
~
$~
