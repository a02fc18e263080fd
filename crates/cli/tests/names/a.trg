#100
Стража~
2 d 100
пароль~
set ответ её
remote ответ %actor.id%
%echo% Стража: %speech%, %ответ%!
~
$~
