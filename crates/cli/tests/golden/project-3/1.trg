#1
First~
2 g 100
~
frobnicate
~
#2
Second~
2 g 100
~
frobnicate
~
$~
